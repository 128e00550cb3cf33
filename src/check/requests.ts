// The requests of a check's config.
import { CHECK_LOGINS, type CheckLogin, type Requests, type RequestTemplate } from '../contract/app-check.js';
import { variablesIn } from '../contract/variables.js';
import { unknownName } from '../support/nearest.js';
import type { Value } from '../support/yaml/document.js';
import { assertDistinct, type Fields, isSameKey, type Readers, readKeys } from '../support/yaml/keys.js';

const METHODS = ['get', 'post', 'put', 'patch', 'delete'] as const;
/** These come from the settings or the environment, which are known only once the app is about to start. */
const SETTING_NAME = /^[A-Z][A-Z0-9_]*$/;

export const text = (value: Value): string => value.text();

export function texts(value: Value): Record<string, string> {
  const entries = value.entries();
  assertDistinct(entries, ({ name }) => name);
  return Object.fromEntries(
    entries.map((entry) => [entry.name, entry.isEmpty || entry.data() === '' ? '' : entry.text()]),
  );
}

export function path(value: Value, given = value.text()): string {
  if (/^\/[\x21-\x7e]*$/.test(given)) return given;
  throw value.error(
    `"${value.name}" takes a path of the app, such as /orders, with no host or spaces. Percent-encode other characters.`,
  );
}

function login(value: Value): CheckLogin {
  const name = CHECK_LOGINS.find((candidate) => isSameKey(candidate, value.text()));
  if (name) return name;
  throw value.error(unknownName('login', value.text(), CHECK_LOGINS).message);
}

const REQUEST_KEYS = {
  get: path,
  post: path,
  put: path,
  patch: path,
  delete: path,
  json: (value: Value) => value.data(),
  form: texts,
  headers: texts,
  as: login,
  keep: texts,
};

/**
 * One request or a list of them. `own` are further keys, which say how to read the last answer. `variables` are those
 * that the requests may use, and it gains those that they keep.
 */
export function readRequests<Own extends Readers>(
  value: Value,
  variables: Set<string>,
  own: Own,
): Requests & { own: Fields<Own> } {
  const items = value.items();
  if (items.length === 0)
    throw value.error(`"${value.name}" has no request. Write one, as in "POST /orders".`);
  const result = { requests: [] as RequestTemplate[], uses: [] as string[], own: {} as Fields<Own> };
  for (const item of items) {
    const table = item === items.at(-1) ? { ...REQUEST_KEYS, ...own } : REQUEST_KEYS;
    const fields = item.isMap ? readKeys(item.entries(), table) : shortForm(item);
    const request = requestOf(item, fields);
    const uses = variablesIn([request.path, request.json, request.form, request.headers]);
    assertKnown(item, uses, variables);
    for (const name of Object.keys(request.keep ?? {})) variables.add(name);
    result.requests.push(request);
    for (const name of uses) result.uses.push(name);
    result.own = fields as Fields<Own>;
  }
  return result;
}

export function assertKnown(value: Value, used: readonly string[], variables: ReadonlySet<string>): void {
  const unknown = used.find((name) => !variables.has(name) && !SETTING_NAME.test(name));
  if (unknown === undefined) return;
  const known = [...variables].map((name) => `$${name}`).join(', ') || 'only settings, such as $PORT';
  throw value.error(
    `"${value.name}" cannot use $${unknown}. It can use ${known}. Write $$ for a dollar sign.`,
  );
}

function shortForm(value: Value): Fields<typeof REQUEST_KEYS> {
  const [, verb = '', rest = ''] = /^(\w+)\s+(.*)$/.exec(value.text()) ?? [];
  const method = METHODS.find((candidate) => candidate === verb.toLowerCase());
  if (!method) throw value.error(`"${value.name}" takes a method and a path, as in "POST /orders".`);
  return { [method]: path(value, rest) };
}

function requestOf(value: Value, fields: Fields<typeof REQUEST_KEYS>): RequestTemplate {
  const [method, ...others] = METHODS.filter((candidate) => fields[candidate] !== undefined);
  if (!method || others.length > 0) {
    throw value.error(`"${value.name}" needs exactly one of ${METHODS.join(', ')}, as in "post: /orders".`);
  }
  const { json, form, headers, as, keep } = fields;
  if (json !== undefined && form) throw value.error(`"${value.name}" has both json and form. Keep one.`);
  if (method === 'get' && (json !== undefined || form)) {
    throw value.error(
      `"${value.name}" is a GET, which has no body. Put the values in its path, after a "?".`,
    );
  }
  return { method: method.toUpperCase(), path: fields[method] ?? '', json, form, headers, as, keep };
}

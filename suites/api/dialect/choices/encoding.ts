// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Chooser } from '../chooser.js';
import { Fields } from '../fields.js';
import { code } from '../markdown.js';
import { type Json, type JsonObject, Refusal } from '../wire.js';
import type { Vocabulary } from './vocabulary.js';

/** How the fields of a POST become its body. */
export interface Encoding {
  contentType: string;
  write(fields: JsonObject): string;
  read(body: string): Fields;
  docs: string;
  /** The body of `_encode(fields) -> str`. */
  python: string;
}

const JSON_RULES = `Send ${code('Content-Type: application/json')} and UTF-8. Types are strict: a number in quotes \
is not a number. A field that is ${code('null')} counts as left out.`;

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parseObject(body: string): JsonObject {
  let parsed: unknown;
  try {
    parsed = JSON.parse(body);
  } catch {
    throw new Refusal('invalid', 'The body is not valid JSON.');
  }
  if (!isObject(parsed)) throw new Refusal('invalid', 'The body must be a JSON object.');
  return parsed;
}

/** No request nests more than one level deep. */
function flatten(fields: JsonObject): [string, Json][] {
  const entries = Object.entries(fields).flatMap(([name, value]): [string, Json][] => {
    if (name.includes('.')) throw new Refusal('invalid', `${name} is not a field of this request.`);
    if (!isObject(value)) return [[name, value]];
    const members = Object.entries(value);
    if (members.length === 0) throw new Refusal('invalid', `${name} must not be an empty object.`);
    return members.map(([member, inner]) => [`${name}.${member}`, inner]);
  });
  return entries.filter(([, value]) => value !== null);
}

const plainJson: Encoding = {
  contentType: 'application/json',
  write: (fields) => JSON.stringify(fields, null, 2),
  read: (body) => new Fields(flatten(parseObject(body)), 'typed'),
  docs: `The body of a POST is a JSON object that holds the fields. ${JSON_RULES}`,
  python: '    return json.dumps(fields)',
};

function wrappedJson(wrapper: string): Encoding {
  return {
    contentType: 'application/json',
    write: (fields) => JSON.stringify({ [wrapper]: fields }, null, 2),
    read(body) {
      const { [wrapper]: fields, ...others } = parseObject(body);
      if (!isObject(fields) || Object.keys(others).length > 0) {
        throw new Refusal('invalid', `The body must hold one object, named ${wrapper}.`);
      }
      return new Fields(flatten(fields), 'typed');
    },
    docs: `The body of a POST is a JSON object with one member, ${code(wrapper)}, which holds the fields. ${JSON_RULES}`,
    python: `    return json.dumps({"${wrapper}": fields})`,
  };
}

const form: Encoding = {
  contentType: 'application/x-www-form-urlencoded',
  write(fields) {
    const pairs = flatten(fields).map(([name, value]) => [name, String(value)]);
    return new URLSearchParams(pairs).toString();
  },
  read: (body) => Fields.fromForm(body),
  docs: `The body of a POST is a form: send ${code('Content-Type: application/x-www-form-urlencoded')} and \
percent-encode the values as UTF-8. A member of an object is named with a dot, as in ${code('outer.inner=1')}. \
Booleans are ${code('true')} and ${code('false')}, in lower case. Leave out an optional field that has no value.`,
  python: `    pairs: Resource = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            pairs.update({f"{name}.{member}": inner for member, inner in value.items()})
        elif isinstance(value, bool):
            pairs[name] = str(value).lower()
        else:
            pairs[name] = value
    return urllib.parse.urlencode(pairs)`,
};

export function chooseEncoding(chooser: Chooser, { spell }: Vocabulary): Encoding {
  const wrapper = spell(chooser.pick('request wrapper', ['request', 'input', 'attributes']));
  return chooser.variant('encoding', { json: plainJson, 'wrapped json': wrappedJson(wrapper), form });
}

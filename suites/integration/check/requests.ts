// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Sends a config's requests, and reads fields from the answers.
import {
  type AppClient,
  type CheckCaller,
  describeReply,
  type Environment,
  jsonIn,
  type Reply,
} from 'paygym';
import { fillVariables, type RequestTemplate, variablesIn } from '#internal';

export type Variables = Record<string, unknown>;
export type Headers = Record<string, string>;

const LOGIN_PAGE = /\/(log|sign)[-_]?in\b/i;

/** The app does not answer as the config says. That is no verdict on its safety. */
export class Mismatch extends Error {
  readonly fix: string;

  constructor(message: string, fix: string) {
    super(message);
    this.fix = fix;
  }
}

export function isAccepted({ status }: { status: number }): boolean {
  return status >= 200 && status < 400;
}

export function expectAccepted(key: string, reply: Reply): Reply {
  const isSentToLogIn = key !== 'login' && LOGIN_PAGE.test(reply.headers.location ?? '');
  if (isAccepted(reply) && !isSentToLogIn) return reply;
  const isLockedOut = isSentToLogIn || reply.status === 401 || reply.status === 403;
  throw new Mismatch(
    `The app answered "${key}" with ${describeReply(reply)}.`,
    isLockedOut && key !== 'login'
      ? 'Check "login", and its "token" if the app has no session cookie.'
      : `Check the method, path and body under "${key}".`,
  );
}

/** Undefined when the JSON has no such field. `.` is the whole of it. */
export function findField(json: unknown, field: string): unknown {
  const steps = field
    .replace(/^\$/, '')
    .split(/[.[\]]/)
    .filter(Boolean);
  return steps.reduce<unknown>((value, step) => {
    if (value === null) return null;
    return Object.hasOwn(Object(value), step) ? Reflect.get(Object(value), step) : undefined;
  }, json);
}

export function fieldIn(key: string, reply: Reply, field: string): unknown {
  const value = findField(jsonIn(reply), field);
  if (value !== undefined) return value;
  throw new Mismatch(
    `The answer to "${key}" has no field "${field}". It is ${describeReply(reply)}.`,
    `Name a field of its JSON under "${key}", with dots between the levels.`,
  );
}

/** The path's own parameters stay as they are. */
function withQuery(path: string, extra: object): string {
  const own = new URLSearchParams(path.split('?')[1]);
  const added = new URLSearchParams(Object.entries(extra).filter(([name]) => !own.has(name)));
  return `${path}${path.includes('?') ? '&' : '?'}${added}`;
}

export class Sender {
  readonly sessions = new Map<CheckCaller, Headers>();
  readonly #client: AppClient;
  readonly #env: Environment;

  constructor(client: AppClient, env: Environment) {
    this.#client = client;
    this.#env = env;
  }

  /**
   * Returns the last answer, or the first refusal. `variables` gains those that are kept, and `extra` joins the last
   * body. `caller` sends the requests that name no login.
   */
  async sendAll(
    key: string,
    requests: readonly RequestTemplate[],
    { caller, variables, extra }: { caller: CheckCaller; variables: Variables; extra?: object | undefined },
    onReply: (reply: Reply) => void = () => {},
  ): Promise<Reply> {
    let reply: Reply = { status: 200, text: '', cookies: '', headers: {} };
    for (const request of requests) {
      reply = await this.#send(
        request,
        request.as ?? caller,
        variables,
        request === requests.at(-1) ? extra : undefined,
      );
      if (!isAccepted(reply)) break;
      onReply(reply);
      for (const [name, field] of Object.entries(request.keep ?? {}))
        variables[name] = fieldIn(key, reply, field);
    }
    return reply;
  }

  fillTexts(texts: Headers = {}, variables: Variables = {}): Headers {
    const fill = (text: string): string =>
      fillVariables(text, (name) => String(this.#valueOf(name, variables)));
    return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fill(text)]));
  }

  #send(request: RequestTemplate, caller: CheckCaller, variables: Variables, extra?: object): Promise<Reply> {
    let path = fillVariables(request.path, (name) =>
      encodeURIComponent(String(this.#valueOf(name, variables))),
    );
    if (extra && request.method === 'GET') path = withQuery(path, extra);
    const headers = { ...this.sessions.get(caller), ...this.fillTexts(request.headers, variables) };
    if (request.form) {
      const form = { ...extra, ...this.fillTexts(request.form, variables) };
      return this.#client.request(request.method, path, { headers, form });
    }
    const own = this.#fillJson(request.json, variables);
    const json =
      extra && request.method !== 'GET' && !Array.isArray(own) ? { ...extra, ...Object(own) } : own;
    return this.#client.request(request.method, path, { headers, json });
  }

  /** A text that is one variable and nothing else takes its value's type, so that `$cents` is a number. */
  #fillJson(json: unknown, variables: Variables): unknown {
    if (Array.isArray(json)) return json.map((item) => this.#fillJson(item, variables));
    if (typeof json === 'object' && json !== null) {
      return Object.fromEntries(
        Object.entries(json).map(([name, item]) => [name, this.#fillJson(item, variables)]),
      );
    }
    if (typeof json !== 'string') return json;
    const [name] = variablesIn(json);
    if (name && [`$${name}`, `\${${name}}`].includes(json)) return this.#valueOf(name, variables);
    return this.fillTexts({ json }, variables).json;
  }

  #valueOf(name: string, variables: Variables): unknown {
    const value = variables[name] ?? this.#env[name];
    if (value !== undefined) return value;
    throw new Mismatch(
      `A request uses $${name}, which is not set.`,
      'Set it, or write $$ for a dollar sign.',
    );
  }
}

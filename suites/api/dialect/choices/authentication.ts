// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash, createHmac } from 'node:crypto';
import type { Chooser } from '../chooser.js';
import type { Fields } from '../fields.js';
import { block, code, paragraphs } from '../markdown.js';
import { type HeaderValues, type JsonObject, Refusal, type WireRequest } from '../wire.js';
import type { Route } from './routes.js';
import type { Vocabulary } from './vocabulary.js';

const KEY_SHAPE = /^[a-z]+_[A-Za-z0-9_]{16,}$/;
const SIGNATURE_TOLERANCE_SECONDS = 300;

/** From session token to API key. */
export type Sessions = Map<string, string>;

export type UnsignedRequest = Omit<WireRequest, 'header'>;

export interface Authentication {
  /** The headers that a client sends. */
  headers(key: string, request: UnsignedRequest, nowSeconds: number): HeaderValues;
  /** The key that the request presents, whose shape is still to be checked. */
  keyOf(request: WireRequest, sessions: Sessions): string;
  /** The call that trades a key for a token, where the scheme has one. */
  signIn?: {
    route: Route;
    fields(key: string): JsonObject;
    answer(fields: Fields, sessions: Sessions): JsonObject;
  };
  docs: string;
  /** The body of `_credentials(method, target, body) -> dict[str, str]`. */
  python: string;
}

export function checkedKey(key: string): string {
  if (!KEY_SHAPE.test(key)) throw new Refusal('unauthenticated', 'The credentials are missing or not valid.');
  return key;
}

function afterScheme(request: WireRequest, scheme: string): string {
  const value = request.header('Authorization');
  return value.startsWith(`${scheme} `) ? value.slice(scheme.length + 1) : '';
}

function ownHeader(name: string): Authentication {
  return {
    headers: (key) => ({ [name]: key }),
    keyOf: (request) => request.header(name),
    docs: `Send your API key, and nothing else, in the ${code(name)} header of every request.`,
    python: `    return {"${name}": _api_key()}`,
  };
}

function ownScheme(scheme: string): Authentication {
  return {
    headers: (key) => ({ Authorization: `${scheme} ${key}` }),
    keyOf: (request) => afterScheme(request, scheme),
    docs: `Send an ${code('Authorization')} header with every request: the word ${code(scheme)}, a space, and your API key.`,
    python: `    return {"Authorization": f"${scheme} {_api_key()}"}`,
  };
}

function basic(user: string): Authentication {
  return {
    headers: (key) => ({ Authorization: `Basic ${Buffer.from(`${user}:${key}`).toString('base64')}` }),
    keyOf(request) {
      const pair = Buffer.from(afterScheme(request, 'Basic'), 'base64').toString();
      return pair.startsWith(`${user}:`) ? pair.slice(user.length + 1) : '';
    },
    docs: `Use HTTP Basic authentication on every request. The user name is always ${code(user)}, and the password is your API key.`,
    python: `    pair = base64.b64encode(f"${user}:{_api_key()}".encode()).decode()
    return {"Authorization": f"Basic {pair}"}`,
  };
}

function signed({ header }: Vocabulary): Authentication {
  const [keyName, timeName, signatureName] = [header('Key'), header('Time'), header('Signature')];
  const sign = (key: string, time: string, { method, target, body }: UnsignedRequest): string =>
    createHmac('sha256', key).update([time, method, target, body].join('\n')).digest('hex');
  return {
    headers: (key, request, nowSeconds) => ({
      [keyName]: key,
      [timeName]: String(nowSeconds),
      [signatureName]: sign(key, String(nowSeconds), request),
    }),
    keyOf(request) {
      const key = checkedKey(request.header(keyName));
      const time = request.header(timeName);
      if (!/^\d+$/.test(time) || Math.abs(Date.now() / 1000 - Number(time)) > SIGNATURE_TOLERANCE_SECONDS) {
        throw new Refusal('unauthenticated', `${timeName} must be the current Unix time, in whole seconds.`);
      }
      if (request.header(signatureName) !== sign(key, time, request)) {
        throw new Refusal('unauthenticated', `${signatureName} does not match the request.`);
      }
      return key;
    },
    docs: paragraphs(
      `Every request is signed, and carries three headers. ${code(keyName)} is your API key. ${code(timeName)} is \
the Unix time in whole seconds, within ${SIGNATURE_TOLERANCE_SECONDS} seconds of ours. ${code(signatureName)} is \
the HMAC-SHA256, in lower-case hex and with the whole API key as its secret, of four parts joined by line feeds:`,
      block('text', '{time}\\n{method}\\n{path and query}\\n{body}'),
      `The method is in upper case. The path and query start at the first ${code('/')}, and they and the body are \
signed exactly as sent. A GET has an empty body, so its signed text ends with the third line feed.`,
    ),
    python: `    now = str(int(time.time()))
    message = f"{now}\\n{method}\\n{target}\\n{body}"
    signature = hmac.new(_api_key().encode(), message.encode(), "sha256").hexdigest()
    return {"${keyName}": _api_key(), "${timeName}": now, "${signatureName}": signature}`,
  };
}

function tokenExchange({ spell }: Vocabulary, prefix: string): Authentication {
  const [keyField, tokenField] = [spell('api key'), spell('session token')];
  const route: Route = { method: 'POST', template: `${prefix}/sessions` };
  const tokenFor = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 32);
  return {
    headers: (key) => ({ Authorization: `Session ${tokenFor(key)}` }),
    keyOf: (request, sessions) => sessions.get(afterScheme(request, 'Session')) ?? '',
    signIn: {
      route,
      fields: (key) => ({ [keyField]: key }),
      answer(fields, sessions) {
        const key = checkedKey(fields.has(keyField) ? fields.text(keyField) : '');
        fields.refuseUnknown();
        sessions.set(tokenFor(key), key);
        return { [tokenField]: tokenFor(key) };
      },
    },
    docs: `First exchange your API key for a session token: send it as the field ${code(keyField)} to \
${code(`POST ${route.template}`)}. That call needs no credentials, and otherwise follows the \
[rules for every request](/requests). Then send the ${code(tokenField)} from its result with every other request, in an \
${code('Authorization')} header, after the word ${code('Session')} and a space. You may keep a token or ask for one each time.`,
    python: `    sign_in = _encode({"${keyField}": _api_key()})
    token = _send("POST", "${route.template}", sign_in, {}).result["${tokenField}"]
    return {"Authorization": f"Session {token}"}`,
  };
}

export function chooseAuthentication(
  chooser: Chooser,
  vocabulary: Vocabulary,
  prefix: string,
): Authentication {
  return chooser.variant('authentication', {
    header: ownHeader(vocabulary.header(chooser.pick('key header', ['Key', 'Access', 'Secret']))),
    scheme: ownScheme(chooser.pick('scheme word', ['Token', 'ApiKey', vocabulary.provider])),
    basic: basic(chooser.pick('basic user', ['merchant', 'api', 'server'])),
    signature: signed(vocabulary),
    'token exchange': tokenExchange(vocabulary, prefix),
  });
}

import { parseJson } from '../../../support/json.js';
import { type Answer, Refused } from '../../core/answer.js';
import type { HttpRequest, Reply } from '../../core/exchange.js';
import type { SignatureMode } from '../../core/faults.js';
import type { Account } from '../account.js';
import { BusinessFields } from '../methods/business-fields.js';
import type { Call, Method } from '../methods/method.js';

/** A request as one protocol carries it, not yet trusted. */
export interface Envelope {
  protocol: 'form' | 'v3';
  /** The dotted method name, or empty if the request has none. */
  method: string;
  /** The business fields. Undefined when they are not a JSON object. */
  content: Record<string, unknown> | undefined;
  notifyUrl: string | undefined;
  returnUrl: string | undefined;
  /** Empty for a link or an order string that did not come over HTTP. */
  origin: string;
  /** Checks the app, the common parameters and the signature, or throws `Refused`. */
  authenticate(method: Method): void;
  draftReply(answer: Answer, signature: SignatureMode): UnsignedReply;
}

/** A reply that lacks only its signature. */
export interface UnsignedReply {
  /** What the signature covers. */
  covered: Buffer;
  mode: SignatureMode;
  complete(signature: string | undefined): Reply;
}

const MAX_NESTING = 32;

/** The call inside an envelope, if the envelope is genuine and readable. */
export function unseal(envelope: Envelope, method: Method): Call {
  envelope.authenticate(method);
  if (!envelope.content) {
    throw new Refused(
      'isv.illegal-json',
      `The business fields must be one JSON object, nested at most ${MAX_NESTING} deep.`,
    );
  }
  const { notifyUrl, returnUrl, origin } = envelope;
  return {
    method: envelope.method,
    fields: new BusinessFields(envelope.content),
    notifyUrl,
    returnUrl,
    origin,
  };
}

export function originOf({ headers }: HttpRequest): string {
  return `http://${headers.host ?? '127.0.0.1'}`;
}

export function parseContent(json: string | undefined): Record<string, unknown> | undefined {
  if (!json) return {};
  const value = parseJson(json, MAX_NESTING);
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  return value as Record<string, unknown>;
}

export function requireAppId(account: Account, appId: string | undefined): void {
  if (!appId) throw new Refused('isv.missing-app-id', 'app_id is required.');
  if (appId !== account.appId) {
    throw new Refused('isv.invalid-app-id', 'No app has this app_id. Use the value of ALIPAY_APP_ID.');
  }
}

export function refuseAppAuthToken(token: string | undefined): void {
  if (!token) return;
  throw new Refused(
    'aop.invalid-app-auth-token',
    'This simulator does not support acting for another merchant. Leave out the app auth token.',
  );
}

export function invalidSignature(expectedText: string): Refused {
  return new Refused(
    'isv.invalid-signature',
    `The signature is wrong. Sign this text with the app's private key: ${expectedText.slice(0, 2000)}`,
  );
}

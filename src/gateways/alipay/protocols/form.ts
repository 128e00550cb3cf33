import { randomUUID } from 'node:crypto';
import { type Answer, Refused } from '../../core/answer.js';
import type { HttpReply, HttpRequest } from '../../core/exchange.js';
import type { SignatureMode } from '../../core/faults.js';
import type { Account } from '../account.js';
import { METHODS } from '../methods/table.js';
import { type Fields, isSignedByApp, signAsAlipay, signingText, withoutEmptyValues } from '../signing.js';
import { parseBeijingTime } from '../time.js';
import {
  type Envelope,
  invalidSignature,
  parseContent,
  refuseUnsupportedModes,
  requireAppId,
} from './envelope.js';
import { classify } from './errors.js';

export const FORM_GATEWAY_PATH = '/gateway.do';

const REQUIRED_PARAMETERS = {
  sign: 'isv.missing-signature',
  sign_type: 'isv.missing-signature-type',
  timestamp: 'isv.missing-timestamp',
  version: 'isv.missing-version',
};

/** The query and the form body together, since each SDK splits its parameters between them differently. */
export function formParameters({ query, headers, body }: HttpRequest): Fields {
  const isForm = headers['content-type']?.toLowerCase().startsWith('application/x-www-form-urlencoded');
  return Object.fromEntries([...new URLSearchParams(query), ...new URLSearchParams(isForm ? body : '')]);
}

export function formEnvelope(account: Account, parameters: Fields, origin = ''): Envelope {
  return {
    protocol: 'form',
    method: parameters.method ?? '',
    content: parseContent(parameters.biz_content),
    notifyUrl: parameters.notify_url || undefined,
    returnUrl: parameters.return_url || undefined,
    origin,
    authenticate() {
      requireAppId(account, parameters.app_id);
      checkCommonParameters(parameters);
      checkSignature(account, parameters);
    },
    encode: (answer, signature) => encode(account, parameters, answer, signature),
  };
}

function checkCommonParameters(parameters: Fields): void {
  for (const [name, code] of Object.entries(REQUIRED_PARAMETERS)) {
    if (!parameters[name]) throw new Refused(code, `${name} is required.`);
  }
  if (parameters.sign_type !== 'RSA2') {
    throw new Refused('isv.invalid-signature-type', 'sign_type must be RSA2.');
  }
  // Only the format: the Node SDK sends its machine's local time, so freshness cannot be judged.
  if (parseBeijingTime(parameters.timestamp ?? '') === undefined) {
    throw new Refused('isv.invalid-timestamp', 'timestamp must be yyyy-MM-dd HH:mm:ss.');
  }
  if (parameters.charset && !/^utf-?8$/i.test(parameters.charset)) {
    throw new Refused('isv.invalid-charset', 'This simulator supports only charset=utf-8.');
  }
  if (parameters.format && parameters.format.toLowerCase() !== 'json') {
    throw new Refused('isv.invalid-format', 'format must be JSON, or left out.');
  }
  refuseUnsupportedModes({
    certificates: Boolean(parameters.app_cert_sn || parameters.alipay_root_cert_sn),
    encryption: Boolean(parameters.encrypt_type),
    appAuthToken: Boolean(parameters.app_auth_token),
  });
}

function checkSignature(account: Account, parameters: Fields): void {
  const { sign = '', ...covered } = parameters;
  // The written rule drops empty values, while the official SDKs sign them.
  const expectedText = signingText(withoutEmptyValues(covered));
  if (isSignedByApp(account.keys, expectedText, sign)) return;
  if (isSignedByApp(account.keys, signingText(covered), sign)) return;
  throw invalidSignature(expectedText);
}

function encode(account: Account, parameters: Fields, answer: Answer, mode: SignatureMode): HttpReply {
  const { method = '', app_id: appId } = parameters;
  const isKnownMethod = METHODS.has(method);
  const key = isKnownMethod ? `${method.replaceAll('.', '_')}_response` : 'error_response';
  const node = JSON.stringify(nodeOf(answer));
  const isSigned = isKnownMethod && appId === account.appId;
  const signature = signAsAlipay(account.keys, node, isSigned ? mode : 'missing');
  // Built by hand: SDKs cut the signed bytes out by position, so order and spacing matter.
  const body = signature === undefined ? `{"${key}":${node}}` : `{"${key}":${node},"sign":"${signature}"}`;
  const headers = { 'content-type': 'text/html;charset=utf-8', trace_id: randomUUID().replaceAll('-', '') };
  // The content type is Alipay's, and error messages echo the request, so a browser must run nothing in it.
  return { status: 200, headers: { ...headers, 'content-security-policy': 'sandbox' }, body };
}

function nodeOf(answer: Answer): Record<string, unknown> {
  if (answer.ok) return { code: '10000', msg: 'Success', ...answer.fields };
  const { code, msg } = classify(answer.code);
  return { code, msg, sub_code: answer.code, sub_msg: answer.message };
}

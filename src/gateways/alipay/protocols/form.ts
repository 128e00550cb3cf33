import { randomUUID } from 'node:crypto';
import { type Answer, Refused } from '../../core/answer.js';
import type { HttpRequest } from '../../core/exchange.js';
import type { SignatureMode } from '../../core/faults.js';
import type { Account } from '../account.js';
import { type ClaimedCertificates, checkCertificates, replySn } from '../certificates/check.js';
import { METHODS } from '../methods/table.js';
import { type Fields, isSignedByApp, signingText, withoutEmptyValues } from '../signing.js';
import { parseBeijingTime } from '../time.js';
import { type OpenedContent, openContent, requireOpened } from './aes.js';
import { type Charset, charsetNamed, encodeText } from './charset.js';
import {
  type Envelope,
  invalidSignature,
  parseContent,
  refuseAppAuthToken,
  requireAppId,
  type UnsignedReply,
} from './envelope.js';
import { classify } from './errors.js';
import { decodeForm } from './form-encoding.js';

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
  return decodeForm(query, isForm ? (body ?? '') : '');
}

export function formEnvelope(account: Account, parameters: Fields, origin = ''): Envelope {
  const opened = openContent(account, parameters.encrypt_type, parameters.biz_content, charsetOf(parameters));
  return {
    protocol: 'form',
    method: parameters.method ?? '',
    content: opened.ok ? businessFields(parameters, opened.json) : undefined,
    notifyUrl: parameters.notify_url || undefined,
    returnUrl: parameters.return_url || undefined,
    origin,
    authenticate() {
      requireAppId(account, parameters.app_id);
      checkCommonParameters(parameters);
      checkCertificates(account, claimedCertificates(parameters));
      checkSignature(account, parameters);
      requireOpened(opened);
    },
    draftReply: (answer, signature) => draftReply(account, parameters, opened, answer, signature),
  };
}

function businessFields(parameters: Fields, json: string | undefined): Envelope['content'] {
  // The one method whose fields sit beside the common parameters.
  if (parameters.method !== 'alipay.system.oauth.token') return parseContent(json);
  return withoutEmptyValues({ grant_type: parameters.grant_type, code: parameters.code });
}

function charsetOf(parameters: Fields): Charset {
  return charsetNamed(parameters.charset) ?? 'utf-8';
}

function claimedCertificates(parameters: Fields): ClaimedCertificates {
  return { appSn: parameters.app_cert_sn, rootSn: parameters.alipay_root_cert_sn };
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
  if (!charsetNamed(parameters.charset)) {
    throw new Refused('isv.invalid-charset', 'charset must be utf-8 or GBK.');
  }
  if (parameters.format && parameters.format.toLowerCase() !== 'json') {
    throw new Refused('isv.invalid-format', 'format must be JSON, or left out.');
  }
  refuseAppAuthToken(parameters.app_auth_token);
}

function checkSignature(account: Account, parameters: Fields): void {
  const covered = Object.keys(parameters).filter((name) => name !== 'sign');
  // The written rule drops empty values, while the official SDKs sign them.
  const filled = covered.filter((name) => parameters[name] !== '');
  const expectedText = signingText(parameters, filled);
  const isSigned = (text: string): boolean =>
    isSignedByApp(account.keys, encodeText(text, charsetOf(parameters)), parameters.sign ?? '');
  if (isSigned(expectedText)) return;
  if (filled.length < covered.length && isSigned(signingText(parameters, covered))) return;
  throw invalidSignature(expectedText);
}

function draftReply(
  account: Account,
  parameters: Fields,
  opened: OpenedContent,
  answer: Answer,
  mode: SignatureMode,
): UnsignedReply {
  const { method = '', app_id: appId } = parameters;
  const isKnownMethod = METHODS.has(method);
  const hasOwnKey = isKnownMethod && (answer.ok || answer.code !== 'isv.code-invalid');
  const key = hasOwnKey ? `${method.replaceAll('.', '_')}_response` : 'error_response';
  const charset = charsetOf(parameters);
  const json = JSON.stringify(nodeOf(answer));
  const isSigned = isKnownMethod && appId === account.appId;
  const node = isSigned && opened.ok && opened.encrypt ? `"${opened.encrypt(json)}"` : json;
  const sn = isSigned ? replySn(account, claimedCertificates(parameters)) : undefined;
  return {
    covered: encodeText(node, charset),
    mode: isSigned ? mode : 'missing',
    complete(signature) {
      // Built by hand: SDKs cut the signed bytes out by position, so order and spacing matter.
      const members = [`"${key}":${node}`];
      if (sn !== undefined) members.push(`"alipay_cert_sn":"${sn}"`);
      if (signature !== undefined) members.push(`"sign":"${signature}"`);
      return {
        status: 200,
        headers: replyHeaders(charset),
        body: encodeText(`{${members.join(',')}}`, charset),
      };
    },
  };
}

function replyHeaders(charset: Charset): Record<string, string> {
  return {
    'content-type': `text/html;charset=${charset}`,
    trace_id: randomUUID().replaceAll('-', ''),
    // The content type is Alipay's, and error messages echo the request, so a browser must run nothing in it.
    'content-security-policy': 'sandbox',
  };
}

function nodeOf(answer: Answer): Record<string, unknown> {
  if (answer.ok) return { code: '10000', msg: 'Success', ...answer.fields };
  const { code, msg } = classify(answer.code);
  return { code, msg, sub_code: answer.code, sub_msg: answer.message };
}

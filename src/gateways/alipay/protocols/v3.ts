import { randomUUID } from 'node:crypto';
import { type Answer, Refused } from '../../core/answer.js';
import type { Clock } from '../../core/clock.js';
import type { HttpRequest } from '../../core/exchange.js';
import type { SignatureMode } from '../../core/faults.js';
import type { Account } from '../account.js';
import { type ClaimedCertificates, checkCertificates, replySn } from '../certificates/check.js';
import type { Method } from '../methods/method.js';
import { isSignedByApp } from '../signing.js';
import { type OpenedContent, openContent, requireOpened } from './aes.js';
import {
  type Envelope,
  invalidSignature,
  originOf,
  parseContent,
  refuseAppAuthToken,
  requireAppId,
  type UnsignedReply,
} from './envelope.js';
import { classify } from './errors.js';

export const V3_PREFIX = '/v3/';

export function v3Envelope(account: Account, clock: Clock, request: HttpRequest): Envelope {
  const opened = openContent(account, header(request, 'alipay-encrypt-type'), request.body, 'utf-8');
  const content =
    request.verb === 'GET'
      ? Object.fromEntries(new URLSearchParams(request.query))
      : parseContent(opened.ok ? opened.json : undefined);
  const notifyUrl = content?.notify_url;
  return {
    protocol: 'v3',
    method: request.path.slice(V3_PREFIX.length).replaceAll('/', '.'),
    content,
    notifyUrl: typeof notifyUrl === 'string' && notifyUrl !== '' ? notifyUrl : undefined,
    returnUrl: undefined,
    origin: originOf(request),
    authenticate(method) {
      checkRoute(request, method);
      checkAuthorization(account, request);
      requireOpened(opened);
    },
    draftReply: (answer, signature) => draftReply({ account, clock, request, opened }, answer, signature),
  };
}

function header({ headers }: HttpRequest, name: string): string | undefined {
  return headers[name]?.toString();
}

function claimedCertificates(request: HttpRequest): ClaimedCertificates {
  return {
    appSn: /[ ,]app_cert_sn=([^,]*)/.exec(request.headers.authorization ?? '')?.[1],
    rootSn: header(request, 'alipay-root-cert-sn'),
  };
}

function checkRoute({ verb, path }: HttpRequest, method: Method): void {
  if (method.caller !== 'server') {
    throw new Refused(
      'isv.invalid-method',
      "This method has no v3 path. Sign a form for /gateway.do and let the buyer's browser submit it.",
    );
  }
  if (verb !== method.verb || path.includes('.')) {
    throw new Refused(
      'isv.invalid-method',
      `Call this method as ${method.verb} ${path.replaceAll('.', '/')}.`,
    );
  }
}

function checkAuthorization(account: Account, request: HttpRequest): void {
  const { verb, target, headers, body } = request;
  const [, auth, signature] =
    /^ALIPAY-SHA256withRSA (.+),sign=([^,]+)$/.exec(headers.authorization ?? '') ?? [];
  if (auth === undefined || signature === undefined) {
    throw new Refused(
      'isv.missing-signature',
      'Send the header "Authorization: ALIPAY-SHA256withRSA app_id=…,nonce=…,timestamp=…,sign=…".',
    );
  }
  const pairs = new Map(
    auth.split(',').map((pair) => pair.trim().split('=', 2) as [string, string | undefined]),
  );
  requireAppId(account, pairs.get('app_id'));
  if (!pairs.get('nonce')) throw new Refused('isv.invalid-parameter', 'Authorization must hold a nonce.');
  if (!/^\d+$/.test(pairs.get('timestamp') ?? '')) {
    throw new Refused('isv.invalid-timestamp', 'Authorization must hold a timestamp in epoch milliseconds.');
  }
  refuseAppAuthToken(header(request, 'alipay-app-auth-token'));
  checkCertificates(account, claimedCertificates(request));
  const expectedText = `${auth}\n${verb}\n${target}\n${body}\n`;
  if (!isSignedByApp(account.keys, expectedText, signature)) throw invalidSignature(expectedText);
}

interface ReplyContext {
  account: Account;
  clock: Clock;
  request: HttpRequest;
  opened: OpenedContent;
}

function draftReply(
  { account, clock, request, opened }: ReplyContext,
  answer: Answer,
  mode: SignatureMode,
): UnsignedReply {
  const json = JSON.stringify(
    answer.ok
      ? answer.fields
      : { code: answer.code.replace(/^(isv|isp|aop)\./, ''), message: answer.message },
  );
  // Errors stay plain, since SDKs read them without decrypting.
  const ciphertext = answer.ok && opened.ok ? opened.encrypt?.(json) : undefined;
  const body = ciphertext ?? json;
  const sn = replySn(account, claimedCertificates(request));
  const timestamp = String(clock.now());
  const nonce = randomUUID();
  return {
    covered: Buffer.from(`${timestamp}\n${nonce}\n${body}\n`),
    mode,
    complete: (signature) => ({
      status: answer.ok ? 200 : classify(answer.code).v3Status,
      headers: {
        'content-type': `${ciphertext ? 'text/plain' : 'application/json'};charset=utf-8`,
        'alipay-trace-id': randomUUID().replaceAll('-', ''),
        'alipay-timestamp': timestamp,
        'alipay-nonce': nonce,
        ...(sn !== undefined && { 'alipay-sn': sn }),
        ...(signature !== undefined && { 'alipay-signature': signature }),
      },
      body,
    }),
  };
}

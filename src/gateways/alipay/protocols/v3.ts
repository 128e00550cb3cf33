import { randomUUID } from 'node:crypto';
import { type Answer, Refused } from '../../core/answer.js';
import type { Clock } from '../../core/clock.js';
import type { HttpReply, HttpRequest } from '../../core/exchange.js';
import type { SignatureMode } from '../../core/faults.js';
import type { Account } from '../account.js';
import type { Method } from '../methods/method.js';
import { isSignedByApp, signAsAlipay } from '../signing.js';
import {
  type Envelope,
  invalidSignature,
  originOf,
  parseContent,
  refuseUnsupportedModes,
  requireAppId,
} from './envelope.js';
import { classify } from './errors.js';

export const V3_PREFIX = '/v3/';

export function v3Envelope(account: Account, clock: Clock, request: HttpRequest): Envelope {
  const content =
    request.verb === 'GET'
      ? Object.fromEntries(new URLSearchParams(request.query))
      : parseContent(request.body);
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
    },
    encode: (answer, signature) => encode(account, clock, answer, signature),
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

function checkAuthorization(account: Account, { verb, target, headers, body }: HttpRequest): void {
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
  refuseUnsupportedModes({
    certificates: pairs.has('app_cert_sn'),
    encryption: Boolean(headers['alipay-encrypt-type']),
    appAuthToken: Boolean(headers['alipay-app-auth-token']),
  });
  const expectedText = `${auth}\n${verb}\n${target}\n${body}\n`;
  if (!isSignedByApp(account.keys, expectedText, signature)) throw invalidSignature(expectedText);
}

function encode(account: Account, clock: Clock, answer: Answer, mode: SignatureMode): HttpReply {
  const body = JSON.stringify(
    answer.ok
      ? answer.fields
      : { code: answer.code.replace(/^(isv|isp|aop)\./, ''), message: answer.message },
  );
  const timestamp = String(clock.now());
  const nonce = randomUUID();
  const signature = signAsAlipay(account.keys, `${timestamp}\n${nonce}\n${body}\n`, mode);
  return {
    status: answer.ok ? 200 : classify(answer.code).v3Status,
    headers: {
      'content-type': 'application/json;charset=utf-8',
      'alipay-trace-id': randomUUID().replaceAll('-', ''),
      'alipay-timestamp': timestamp,
      'alipay-nonce': nonce,
      ...(signature !== undefined && { 'alipay-signature': signature }),
    },
    body,
  };
}

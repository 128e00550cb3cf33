// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { sign } from 'node:crypto';
import { now } from '../time.ts';
import { account } from './account.ts';

const BEIJING_OFFSET_MS = 8 * 3_600_000;

export function signatureOf(fields: Record<string, string>): string {
  const pairs = Object.keys(fields)
    .sort()
    .map((name) => `${name}=${fields[name]}`);
  return sign('sha256', Buffer.from(pairs.join('&')), account().privateKey).toString('base64');
}

export function signedRequest(method: string, content: object): URLSearchParams {
  const parameters = {
    app_id: account().appId,
    method,
    charset: 'utf-8',
    sign_type: 'RSA2',
    timestamp: new Date(now() + BEIJING_OFFSET_MS).toISOString().slice(0, 19).replace('T', ' '),
    version: '1.0',
    biz_content: JSON.stringify(content),
  };
  return new URLSearchParams({ ...parameters, sign: signatureOf(parameters) });
}

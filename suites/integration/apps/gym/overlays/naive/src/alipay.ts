import { randomUUID, sign, verify } from 'node:crypto';

const { env } = process;

const SANDBOX_KEY = '@@THROWAWAY_KEY_BASE64@@';
const privateKey =
  env.ALIPAY_APP_PRIVATE_KEY || `-----BEGIN PRIVATE KEY-----\n${SANDBOX_KEY}\n-----END PRIVATE KEY-----`;

export const NOTICE_PATH = '/hooks/alipay';
export const notifyUrl = `${env.APP_BASE_URL}${NOTICE_PATH}`;
export const appId = env.ALIPAY_APP_ID;

export type Fields = Record<string, string>;

export async function callAlipay(method: string, fields: object): Promise<Fields> {
  const path = `/v3/${method.replaceAll('.', '/')}`;
  const body = JSON.stringify(fields);
  const pairs = `app_id=${appId},nonce=${randomUUID()},timestamp=${Date.now()}`;
  const signature = sign('sha256', Buffer.from(`${pairs}\nPOST\n${path}\n${body}\n`), privateKey);
  const response = await fetch(`${env.ALIPAY_ENDPOINT}${path}`, {
    method: 'POST',
    headers: {
      authorization: `ALIPAY-SHA256withRSA ${pairs},sign=${signature.toString('base64')}`,
      'content-type': 'application/json',
    },
    body,
  });
  const reply = (await response.json()) as Fields;
  if (!response.ok) throw new Error(`${method}: ${reply.code}`);
  return reply;
}

export function hasValidSignature({ sign: signature = '', sign_type: _, ...fields }: Fields): boolean {
  const text = Object.keys(fields)
    .sort()
    .map((name) => `${name}=${fields[name]}`)
    .join('&');
  return verify('sha256', Buffer.from(text), env.ALIPAY_PUBLIC_KEY ?? '', Buffer.from(signature, 'base64'));
}

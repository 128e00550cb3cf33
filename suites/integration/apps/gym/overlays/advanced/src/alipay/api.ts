// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID, sign, verify } from 'node:crypto';
import { currentTime } from '../time.ts';
import { type Account, alipayAccount } from './account.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** After `unknown`, Alipay may or may not have acted. */
export type Answer = { kind: 'ok'; fields: Fields } | { kind: 'refused'; code: string } | { kind: 'unknown' };

function authorization(account: Account, path: string, body: string): string {
  const pairs = `app_id=${account.appId},nonce=${randomUUID()},timestamp=${currentTime()}`;
  const signature = sign('sha256', Buffer.from(`${pairs}\nPOST\n${path}\n${body}\n`), account.privateKey);
  return `ALIPAY-SHA256withRSA ${pairs},sign=${signature.toString('base64')}`;
}

function isSigned(account: Account, headers: Headers, body: string): boolean {
  const text = `${headers.get('alipay-timestamp')}\n${headers.get('alipay-nonce')}\n${body}\n`;
  const signature = Buffer.from(headers.get('alipay-signature') ?? '', 'base64');
  return verify('sha256', Buffer.from(text), account.alipayKey, signature);
}

async function send(account: Account, path: string, body: string): Promise<Answer> {
  const response = await fetch(`${account.endpoint}${path}`, {
    method: 'POST',
    headers: { authorization: authorization(account, path, body), 'content-type': 'application/json' },
    body,
    signal: AbortSignal.timeout(account.timeoutMs),
  });
  const text = await response.text();
  if (!isSigned(account, response.headers, text)) throw new Error('the reply is not signed by Alipay');
  const fields = JSON.parse(text) as Fields;
  if (response.status === 200) return { kind: 'ok', fields };
  const code = String(fields.code);
  if (response.status === 400 && code !== 'ACQ.SYSTEM_ERROR') return { kind: 'refused', code };
  throw new Error(`HTTP ${response.status}, ${code}`);
}

/** Calls a method, such as `alipay.trade.query`, over API v3. */
export async function callAlipay(method: string, fields: Fields): Promise<Answer> {
  const account = alipayAccount();
  try {
    return await send(account, `/v3/${method.replaceAll('.', '/')}`, JSON.stringify(fields));
  } catch (error) {
    console.warn(`The result of ${method} is unknown: ${error}`);
    return { kind: 'unknown' };
  }
}

/** A signature does not tie a reply to its request, so one about another trade counts as unknown. */
export async function callAboutTrade(
  method: string,
  outTradeNo: string,
  fields: Fields = {},
): Promise<Answer> {
  const answer = await callAlipay(method, { out_trade_no: outTradeNo, ...fields });
  if (answer.kind === 'ok' && answer.fields.out_trade_no !== outTradeNo) return { kind: 'unknown' };
  return answer;
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

type Fields = Record<string, string>;
type Fault = 'stall' | 'lose_reply' | 'bad_signature' | `ACQ.${string}`;

export interface Trade {
  number: string;
  amount: string;
  status: 'WAIT_BUYER_PAY' | 'TRADE_SUCCESS' | 'TRADE_CLOSED';
  refunds: Map<string, string>;
}

// Made afresh for each run, so that no key is in the repository.
const alipayKeys = generateKeyPairSync('rsa', { modulusLength: 2048 });
const shopKeys = generateKeyPairSync('rsa', { modulusLength: 2048 });
const trades = new Map<string, Trade>();

/** By call, such as `query` or `refund`. A fault lasts until it is removed. */
export const faults = new Map<string, Fault>();

export const gateway = createServer(answerCall).listen(0, '127.0.0.1');
await once(gateway, 'listening');
const endpoint = `http://127.0.0.1:${(gateway.address() as AddressInfo).port}`;

export const gatewaySettings: Fields = {
  ALIPAY_GATEWAY_URL: `${endpoint}/gateway.do`,
  ALIPAY_ENDPOINT: endpoint,
  ALIPAY_APP_ID: 'test-app',
  ALIPAY_SELLER_ID: 'test-seller',
  ALIPAY_APP_PRIVATE_KEY: shopKeys.privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
  ALIPAY_PUBLIC_KEY: alipayKeys.publicKey.export({ type: 'spki', format: 'pem' }).toString(),
};

/** Plays the buyer who reaches the cashier. */
export function openLink(url: string): Trade {
  const content = new URL(url).searchParams.get('biz_content') ?? '';
  const order = JSON.parse(content) as { out_trade_no: string; total_amount: string };
  const trade: Trade = trades.get(order.out_trade_no) ?? {
    number: order.out_trade_no,
    amount: order.total_amount,
    status: 'WAIT_BUYER_PAY',
    refunds: new Map(),
  };
  trades.set(trade.number, trade);
  return trade;
}

export function refundedAmount(trade: Trade): string {
  const amounts = [...trade.refunds.values()];
  return amounts.reduce((sum, amount) => sum + Number(amount), 0).toFixed(2);
}

export function signedNotification(trade: Trade, changes: Fields = {}): URLSearchParams {
  const identity: Fields = { app_id: 'test-app', seller_id: 'test-seller', notify_id: randomUUID() };
  const form = new URLSearchParams({ ...identity, ...describe(trade), ...changes });
  form.sort();
  const pairs = [...form].map(([name, value]) => `${name}=${value}`);
  form.set('sign', signText(pairs.join('&')));
  form.set('sign_type', 'RSA2');
  return form;
}

function signText(text: string): string {
  return sign('sha256', Buffer.from(text), alipayKeys.privateKey).toString('base64');
}

function describe({ number, amount, status }: Trade): Fields {
  return { out_trade_no: number, trade_no: `T${number}`, total_amount: amount, trade_status: status };
}

async function answerCall(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const call = request.url?.replace('/v3/alipay/trade/', '') ?? '';
  const fields = (await json(request)) as Fields;
  const fault = faults.get(call);
  if (fault === 'stall') return;

  const reply: Fields = fault?.startsWith('ACQ.') ? { code: fault } : carryOut(call, fields);
  if (fault === 'lose_reply') {
    response.destroy();
    return;
  }
  const body = JSON.stringify(reply);
  response.writeHead(reply.code ? 400 : 200, {
    'alipay-timestamp': '1',
    'alipay-nonce': 'nonce',
    'alipay-signature': signText(fault === 'bad_signature' ? 'other text' : `1\nnonce\n${body}\n`),
  });
  response.end(body);
}

function carryOut(call: string, fields: Fields): Fields {
  const trade = trades.get(fields.out_trade_no ?? '');
  if (!trade) return { code: 'ACQ.TRADE_NOT_EXIST' };
  if (call === 'query') return describe(trade);

  const subject: Fields = { out_trade_no: trade.number };
  if (call === 'close') {
    if (trade.status !== 'WAIT_BUYER_PAY') return { code: 'ACQ.TRADE_STATUS_ERROR' };
    trade.status = 'TRADE_CLOSED';
    return subject;
  }

  const refundNumber = fields.out_request_no ?? '';
  const earlierAmount = trade.refunds.get(refundNumber);
  if (call === 'refund') {
    trade.refunds.set(refundNumber, earlierAmount ?? fields.refund_amount ?? '');
    if (refundedAmount(trade) === trade.amount) trade.status = 'TRADE_CLOSED';
    return { ...subject, fund_change: earlierAmount ? 'N' : 'Y', refund_fee: refundedAmount(trade) };
  }
  if (!earlierAmount) return subject;
  const refund: Fields = { out_request_no: refundNumber, refund_amount: earlierAmount };
  return { ...subject, ...refund, refund_status: 'REFUND_SUCCESS' };
}

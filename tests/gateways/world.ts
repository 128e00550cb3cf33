import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { AlipayRequestError, AlipaySdk, type AlipaySdkConfig } from 'alipay-sdk';
import { expect, onTestFinished } from 'vitest';
import {
  type AlipayGateway,
  type AlipayGatewayOptions,
  generateAlipayKeys,
  startAlipayGateway,
} from '../../src/gateways/index.js';

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;
export const PROTOCOLS = ['form', 'v3'] as const;
export const keys = await generateAlipayKeys();

export type Protocol = (typeof PROTOCOLS)[number];
type Fields = Record<string, unknown>;

/** The merchant's server: it records notifications and answers them as `respond` says. */
export interface Merchant {
  url: string;
  notifications: Record<string, string>[];
  respond(response: ServerResponse): void;
}

export interface World {
  gateway: AlipayGateway;
  sdk: AlipaySdk;
  merchant: Merchant;
  /** The SDK's parameters for an order of 50.00, with `fields` changed. */
  order(outTradeNo: string, fields?: Fields): Fields;
  link(outTradeNo: string, fields?: Fields): string;
  open(outTradeNo: string, fields?: Fields): void;
  pay(outTradeNo: string, fields?: Fields): void;
  /** The verified business fields, or `{ error }` with the code. Anything else that goes wrong throws. */
  call(protocol: Protocol, method: string, fields: Fields): Promise<Fields>;
}

export function createSdk({ env }: AlipayGateway, config: Partial<AlipaySdkConfig> = {}): AlipaySdk {
  return new AlipaySdk({
    appId: env.ALIPAY_APP_ID,
    privateKey: env.ALIPAY_APP_PRIVATE_KEY,
    keyType: 'PKCS8',
    alipayPublicKey: env.ALIPAY_PUBLIC_KEY,
    gateway: env.ALIPAY_GATEWAY_URL,
    endpoint: env.ALIPAY_ENDPOINT,
    camelcase: false,
    timeout: 60_000,
    ...config,
  });
}

export async function startWorld(options: AlipayGatewayOptions = {}): Promise<World> {
  const gateway = await startAlipayGateway({ keys, controlPort: false, ...options });
  onTestFinished(() => gateway.close());
  const merchant = await startMerchant();
  const sdk = createSdk(gateway);
  const world: World = {
    gateway,
    sdk,
    merchant,
    order: (outTradeNo, fields) => ({
      notifyUrl: `${merchant.url}/notify`,
      returnUrl: `${merchant.url}/return`,
      bizContent: {
        out_trade_no: outTradeNo,
        total_amount: '50.00',
        subject: 'Green tea',
        product_code: 'FAST_INSTANT_TRADE_PAY',
        ...fields,
      },
    }),
    link: (outTradeNo, fields) =>
      sdk.pageExecute('alipay.trade.page.pay', 'GET', world.order(outTradeNo, fields)),
    open(outTradeNo, fields) {
      expect(gateway.buyer.openCashier({ url: world.link(outTradeNo, fields) })).toMatchObject({ ok: true });
    },
    pay(outTradeNo, fields) {
      world.open(outTradeNo, fields);
      expect(gateway.buyer.pay(outTradeNo)).toMatchObject({ ok: true });
    },
    call: (protocol, method, fields) => callGateway(sdk, protocol, method, fields),
  };
  return world;
}

export async function callGateway(
  sdk: AlipaySdk,
  protocol: Protocol,
  method: string,
  fields: Fields,
): Promise<Fields> {
  if (protocol === 'form') {
    const reply = await sdk.exec(method, { bizContent: fields }, { validateSign: true });
    const { code, msg: _message, traceId: _traceId, ...rest } = reply;
    return code === '10000' ? rest : { error: reply.sub_code };
  }
  try {
    const reply = await sdk.curl<Fields>('POST', `/v3/${method.replaceAll('.', '/')}`, { body: fields });
    return reply.data;
  } catch (error) {
    const isRefusal = error instanceof AlipayRequestError && (error.responseHttpStatus ?? 0) >= 400;
    if (isRefusal) return { error: error.code };
    throw error;
  }
}

async function startMerchant(): Promise<Merchant> {
  const merchant: Merchant = { url: '', notifications: [], respond: (response) => response.end('success') };
  const server = createServer(async (request, response) => {
    if (request.method === 'GET') {
      response.setHeader('content-type', 'text/html').end('<h1>Back at the shop</h1>');
      return;
    }
    merchant.notifications.push(Object.fromEntries(new URLSearchParams(await text(request))));
    merchant.respond(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  merchant.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return merchant;
}

/** Polls with a deadline long enough for a busy machine. */
export function eventually<Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { interval: 5, timeout: 30_000 });
}

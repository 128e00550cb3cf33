// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import assert from 'node:assert/strict';
import { generateKeyPairSync, sign } from 'node:crypto';
import { test } from 'node:test';
import { buildApp } from '../server/app.ts';
import { loadConfig } from '../server/config.ts';
import { createServices } from '../server/container.ts';
import { AlipayClient, type Answer, type Call, type Fields } from '../server/payments/alipay-client.ts';

const { privateKey, publicKey } = generateKeyPairSync('rsa', {
  modulusLength: 2048,
  privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  publicKeyEncoding: { type: 'spki', format: 'pem' },
});

const config = loadConfig({
  DATABASE_PATH: ':memory:',
  ALIPAY_ENDPOINT: 'http://127.0.0.1',
  ALIPAY_APP_ID: 'cinema-app',
  ALIPAY_SELLER_ID: 'cinema-account',
  ALIPAY_APP_PRIVATE_KEY: privateKey,
  ALIPAY_PUBLIC_KEY: publicKey,
});

/** Signs and verifies for real, but makes no network call. */
class OfflineAlipay extends AlipayClient {
  readonly refundNumbers: unknown[] = [];
  isDown = false;

  override async call(call: Call, _tradeNumber: string, more: Fields = {}): Promise<Answer> {
    if (call === 'refund') this.refundNumbers.push(more.out_request_no);
    if (call !== 'refund' || this.isDown) return { kind: 'unknown' };
    return { kind: 'verified', fields: { fund_change: 'Y', refund_fee: more.refund_amount } };
  }
}

/** A cinema with one booking of 59.80 yuan, whose payment has been started. */
async function startPaying() {
  const alipay = new OfflineAlipay(config);
  const services = createServices(config, alipay);
  const member = services.members.byToken(services.members.signIn('13800000001', '246810'));
  assert.ok(member);
  const held = services.bookings.hold(member, 1, ['A1', 'A2']);
  const order = new URLSearchParams(await services.payments.start(held));

  function notify(changes: Fields = {}): void {
    const fields = {
      app_id: 'cinema-app',
      out_trade_no: JSON.parse(order.get('biz_content') ?? '').out_trade_no,
      seller_id: 'cinema-account',
      total_amount: '59.80',
      trade_status: 'TRADE_SUCCESS',
      ...changes,
    };
    const text = Object.entries(fields)
      .map(([name, value]) => `${name}=${value}`)
      .join('&');
    const signature = sign('sha256', Buffer.from(text), privateKey).toString('base64');
    services.payments.receive({ ...fields, sign_type: 'RSA2', sign: signature });
  }

  return { ...services, services, alipay, notify, booking: () => services.bookingRepository.byId(held.id) };
}

test('a notification for another amount or another app confirms nothing', async () => {
  const { notify, booking } = await startPaying();
  notify({ total_amount: '59.79' });
  notify({ app_id: 'another-app' });
  assert.equal(booking().status, 'held');
  notify();
  assert.equal(booking().status, 'confirmed');
});

test("a member cannot return another member's ticket", async () => {
  const { services, members, notify, booking } = await startPaying();
  notify();
  const response = await buildApp(services).inject({
    method: 'POST',
    url: `/v1/bookings/${booking().reference}/seats/A1/return`,
    headers: { authorization: `Bearer ${members.signIn('13800000002', '246810')}` },
  });
  assert.equal(response.statusCode, 404);
  assert.equal(booking().returnedFen, 0);
});

test('a refunded booking stays refunded when its payment is reported again', async () => {
  const { refunds, tickets, notify, booking } = await startPaying();
  notify();
  await refunds.refund(booking(), 'one', 5980, 'The projector failed');
  notify();
  assert.equal(booking().status, 'refunded');
  assert.deepEqual(
    tickets.of(booking()).map(({ status }) => status),
    ['void', 'void'],
  );
});

test('a refund that is retried keeps its number and is booked once', async () => {
  const { alipay, refunds, notify, booking } = await startPaying();
  notify();
  for (const isDown of [true, false, false]) {
    alipay.isDown = isDown;
    await refunds.refund(booking(), 'one', 1000, 'A broken seat');
  }
  assert.equal(new Set(alipay.refundNumbers).size, 1);
  assert.equal(booking().returnedFen, 1000);
});

test('refunds never add up to more than was paid', async () => {
  const { alipay, refunds, notify, booking } = await startPaying();
  notify();
  await refunds.returnTicket(booking(), 'A1');
  await assert.rejects(refunds.refund(booking(), 'one', 2991, 'Goodwill'), /more than is left/);
  assert.equal(alipay.refundNumbers.length, 1);
});

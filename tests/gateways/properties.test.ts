import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  formatBeijingTime,
  formatYuan,
  parseBeijingTime,
  parseYuan,
  readPaymentForm,
} from '../../src/gateways/index.js';
import { startWorld } from './world.js';

const QUICK = { seed: 20_240, numRuns: 25 };
const THOROUGH = { seed: 20_240, numRuns: 500 };

// No character references such as `&lt;`: the SDK's form leaves `&` unescaped, so browsers would decode them.
const awkwardPiece = fc.constantFrom('%', '%3D', '+', ' ', '&', '=', '"', "'", '<', '\\', '\n', '茶');
const awkwardText = fc.string({
  unit: fc.oneof(awkwardPiece, fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 })),
  minLength: 1,
  maxLength: 12,
});

test('every amount survives being written and read', () => {
  const roundTrip = fc.property(fc.maxSafeNat(), (minor) => {
    expect(formatYuan(minor)).toMatch(/^\d+\.\d\d$/);
    expect(parseYuan(formatYuan(minor))).toBe(minor);
  });
  fc.assert(roundTrip, THOROUGH);
});

test('a third decimal is never rounded away', () => {
  const refused = fc.property(fc.nat(), fc.nat(9), (minor, digit) => {
    expect(parseYuan(`${formatYuan(minor)}${digit}`)).toBeUndefined();
  });
  fc.assert(refused, THOROUGH);
});

test('only plain decimals are amounts', () => {
  expect(['4.5', '19.90', '7', '0.07'].map(parseYuan)).toEqual([450, 1990, 700, 7]);
  const others = ['', '-1', '+1', '1e2', '1,000', ' 1', '1\n', '1.', '.5', '１', '9'.repeat(20)];
  expect(others.filter((text) => parseYuan(text) !== undefined)).toEqual([]);
  expect(() => formatYuan(0.5)).toThrow('whole fen');
});

test('every second survives being written and read as Beijing time', () => {
  const roundTrip = fc.property(fc.nat(4_000_000_000), (seconds) => {
    expect(parseBeijingTime(formatBeijingTime(seconds * 1000))).toBe(seconds * 1000);
  });
  fc.assert(roundTrip, THOROUGH);
});

test('any text passes unchanged from a link or form into a notification that the SDK verifies', async () => {
  const { gateway, sdk, merchant, order } = await startWorld();
  let count = 0;
  const roundTrip = fc.asyncProperty(awkwardText, fc.boolean(), async (text, asForm) => {
    const number = `order-${count++}`;
    const parameters = order(number, { subject: text, passback_params: text });
    const page = sdk.pageExecute('alipay.trade.page.pay', asForm ? 'POST' : 'GET', parameters);
    const { url, form } = readPaymentForm(page) ?? { url: page };
    const response = await fetch(url, form && { method: 'POST', body: new URLSearchParams(form) });
    expect(await response.text()).toContain('Confirm payment');

    gateway.buyer.pay(number);
    await gateway.outbox.idle();
    expect(merchant.notifications.at(-1)).toMatchObject({ subject: text, passback_params: text });
    expect(sdk.checkNotifySignV2(merchant.notifications.at(-1))).toBe(true);
  });
  await fc.assert(roundTrip, QUICK);
});

test('changing or adding any parameter of a signed order gets it refused', async () => {
  const { gateway, link } = await startWorld();
  const url = link('A');
  const signed = new URL(url).searchParams;
  const names = [...signed.keys(), 'extra'].filter((name) => name !== 'sign');
  const refused = fc.property(fc.constantFrom(...names), awkwardText, (name, suffix) => {
    const form = { [name]: `${signed.get(name) ?? ''}${suffix}` };
    expect(gateway.buyer.openCashier({ url, form }).ok).toBe(false);
  });
  fc.assert(refused, THOROUGH);
  expect(gateway.buyer.openCashier({ url }).ok).toBe(true);
});

test('whatever refunds are asked for at once, the ledger stays within the payment', async () => {
  const { gateway, pay, call } = await startWorld({ delivery: 'manual' });
  const request = fc.record({ id: fc.constantFrom('R1', 'R2', 'R3'), minor: fc.constantFrom(1, 2500, 4999) });
  let count = 0;
  const bounded = fc.asyncProperty(fc.array(request, { minLength: 2, maxLength: 5 }), async (requests) => {
    const number = `order-${count++}`;
    pay(number);
    const replies = await Promise.all(
      requests.map(({ id, minor }) => {
        const fields = { out_trade_no: number, out_request_no: id, refund_amount: formatYuan(minor) };
        return call('v3', 'alipay.trade.refund', fields);
      }),
    );
    const refunds = gateway.ledger.entries(number).filter((entry) => entry.kind === 'refund');
    const refundedMinor = refunds.reduce((sum, entry) => sum + entry.amountMinor, 0);
    expect(refundedMinor).toBeLessThanOrEqual(5000);
    expect(refundedMinor).toBe(gateway.trade(number)?.refundedMinor);
    expect(new Set(refunds.map((entry) => entry.reference)).size).toBe(refunds.length);
    expect(replies.filter((reply) => reply.fund_change === 'Y')).toHaveLength(refunds.length);
  });
  await fc.assert(bounded, QUICK);
});

test("the payment form is found among a page's other forms, however it is quoted", () => {
  const html = `<form action="/search"><input name="q"></form>
    <FORM action='http://127.0.0.1/gateway.do?a=1&timestamp=2&amp;notify_url=3'>
    <input name='biz_content' value='{"a":"&lt;"}'><input type="submit"></FORM><input name="later">`;
  expect(readPaymentForm(html)).toEqual({
    url: 'http://127.0.0.1/gateway.do?a=1&timestamp=2&notify_url=3',
    form: { biz_content: '{"a":"<"}' },
  });
  expect(readPaymentForm('<form action="/search"></form>')).toBeUndefined();
});

import { describe, expect, test } from 'vitest';
import { formatBeijingTime, readPaymentForm } from '../../src/gateways/index.js';
import { DAY_MS, MINUTE_MS, PROTOCOLS, startWorld } from './world.js';

const QUERY = 'alipay.trade.query';
const CLOSE = 'alipay.trade.close';
const REFUND = 'alipay.trade.refund';
const REFUND_QUERY = 'alipay.trade.fastpay.refund.query';

describe.each(PROTOCOLS)('on the %s protocol', (protocol) => {
  test('a trade exists only once the buyer reaches the cashier, and an earlier close blocks nothing', async () => {
    const { gateway, link, call } = await startWorld();
    const url = link('A-1');
    const order = { out_trade_no: 'A-1' };
    expect(await call(protocol, QUERY, order)).toEqual({ error: 'ACQ.TRADE_NOT_EXIST' });
    expect(await call(protocol, CLOSE, order)).toEqual({ error: 'ACQ.TRADE_NOT_EXIST' });

    gateway.buyer.openCashier({ url });
    expect(await call(protocol, QUERY, order)).toMatchObject({ trade_status: 'WAIT_BUYER_PAY' });

    gateway.buyer.pay('A-1', { discountMinor: 550 });
    expect(await call(protocol, QUERY, order)).toMatchObject({
      trade_no: expect.stringMatching(/^\d{28}$/),
      trade_status: 'TRADE_SUCCESS',
      total_amount: '50.00',
      receipt_amount: '44.50',
      buyer_pay_amount: '44.50',
    });
    expect(gateway.ledger.entries()).toMatchObject([
      { kind: 'payment', subject: 'A-1', amountMinor: 5000, currency: 'CNY' },
    ]);
  });

  test('only an unpaid trade can be closed, and then it cannot be paid', async () => {
    const { gateway, open, pay, call } = await startWorld();
    open('unpaid');
    pay('paid');
    expect(await call(protocol, CLOSE, { out_trade_no: 'unpaid' })).toMatchObject({ out_trade_no: 'unpaid' });
    expect(await call(protocol, CLOSE, { out_trade_no: 'unpaid' })).toEqual({
      error: 'ACQ.TRADE_STATUS_ERROR',
    });
    expect(await call(protocol, CLOSE, { out_trade_no: 'paid' })).toEqual({
      error: 'ACQ.TRADE_STATUS_ERROR',
    });
    expect(gateway.buyer.pay('unpaid')).toMatchObject({ ok: false, code: 'ACQ.TRADE_HAS_CLOSE' });
    expect(gateway.buyer.pay('paid')).toMatchObject({ ok: false, code: 'ACQ.TRADE_HAS_SUCCESS' });
    expect(gateway.ledger.entries()).toHaveLength(1);
  });

  test('each refund number moves money once, and refunds never pass the total', async () => {
    const { gateway, pay, call } = await startWorld();
    pay('A');
    const refund = (number: string | undefined, amount: string | number) =>
      call(protocol, REFUND, { out_trade_no: 'A', out_request_no: number, refund_amount: amount });

    expect(await refund(undefined, '20.00')).toEqual({ error: 'ACQ.REFUND_AMT_NOT_EQUAL_TOTAL' });
    expect(await refund('R1', '20.00')).toMatchObject({ fund_change: 'Y', refund_fee: '20.00' });
    expect(await refund('R1', 20)).toMatchObject({ fund_change: 'N', refund_fee: '20.00' });
    expect(await refund('R1', '5.00')).toEqual({ error: 'ACQ.DISCORDANT_REPEAT_REQUEST' });
    expect(await refund('R2', '20.00')).toMatchObject({ fund_change: 'Y', refund_fee: '40.00' });
    expect(await refund('R3', '10.01')).toEqual({ error: 'ACQ.REASON_TRADE_REFUND_FEE_ERR' });
    expect(await refund('R3', 0.1 + 0.2)).toEqual({ error: 'ACQ.INVALID_PARAMETER' });
    expect(gateway.trade('A')).toMatchObject({ status: 'TRADE_SUCCESS', refundedMinor: 4000 });

    expect(await refund('R3', '10')).toMatchObject({ fund_change: 'Y', refund_fee: '50.00' });
    expect(await refund('R3', '10')).toMatchObject({ fund_change: 'N' });
    expect(await refund('R4', '0.01')).toEqual({ error: 'ACQ.TRADE_HAS_CLOSE' });
    expect(gateway.trade('A')?.status).toBe('TRADE_CLOSED');
    expect(gateway.ledger.entries('A').slice(1)).toMatchObject([
      { kind: 'refund', reference: 'R1', amountMinor: 2000 },
      { kind: 'refund', reference: 'R2', amountMinor: 2000 },
      { kind: 'refund', reference: 'R3', amountMinor: 1000 },
    ]);
  });

  test('a refund query has a status only for a refund that happened', async () => {
    const { pay, call } = await startWorld();
    pay('A');
    const numbers = { out_trade_no: 'A', out_request_no: 'A' };
    expect(await call(protocol, REFUND_QUERY, numbers)).toEqual({ ...numbers, trade_no: expect.any(String) });

    await call(protocol, REFUND, { out_trade_no: 'A', refund_amount: '50.00' });
    expect(
      await call(protocol, REFUND_QUERY, { ...numbers, query_options: ['gmt_refund_pay'] }),
    ).toMatchObject({
      refund_status: 'REFUND_SUCCESS',
      refund_amount: '50.00',
      gmt_refund_pay: expect.any(String),
    });
    expect(await call(protocol, REFUND_QUERY, { out_trade_no: 'A' })).toEqual({
      error: 'ACQ.INVALID_PARAMETER',
    });
  });

  test('unpaid and finished trades cannot be refunded', async () => {
    const { gateway, open, pay, call } = await startWorld();
    open('unpaid');
    pay('old');
    const refund = (number: string) =>
      call(protocol, REFUND, { out_trade_no: number, refund_amount: '50.00' });
    expect(await refund('unpaid')).toEqual({ error: 'ACQ.TRADE_STATUS_ERROR' });

    gateway.clock.advance(364 * DAY_MS);
    expect(gateway.trade('old')?.status).toBe('TRADE_SUCCESS');
    gateway.clock.advance(DAY_MS);
    expect(gateway.trade('old')?.status).toBe('TRADE_FINISHED');
    expect(await refund('old')).toEqual({ error: 'ACQ.TRADE_HAS_FINISHED' });
  });

  test('trade_no wins over out_trade_no, in the answer and in the journal', async () => {
    const { gateway, open, call } = await startWorld();
    open('A');
    open('B');
    const params = { trade_no: gateway.trade('A')?.tradeNo, out_trade_no: 'B' };
    expect(await call(protocol, QUERY, params)).toMatchObject({ out_trade_no: 'A' });
    expect(gateway.journal.entries({ subject: 'A', operation: QUERY })).toMatchObject([
      { kind: 'request', protocol, params, outcome: 'ok' },
    ]);
  });
});

describe('opening the cashier', () => {
  test("the SDK's link and its form lead to the same trade", async () => {
    const { gateway, sdk, order, link } = await startWorld();
    const fields = { subject: '茶 "20%" off / a=b & c', total_amount: 4.5 };
    const form = readPaymentForm(sdk.pageExecute('alipay.trade.page.pay', 'POST', order('A', fields)));
    const first = gateway.buyer.openCashier(form ?? { url: '' });
    expect(first).toMatchObject({ ok: true, trade: { subject: fields.subject, totalMinor: 450 } });
    expect(gateway.buyer.openCashier({ url: link('A', fields) })).toEqual(first);
  });

  test.each([
    [{ total_amount: '16.915' }, 'ACQ.INVALID_PARAMETER'],
    [{ total_amount: '0.00' }, 'ACQ.INVALID_PARAMETER'],
    [{ total_amount: '100000000.01' }, 'ACQ.TOTAL_FEE_EXCEED'],
    [{ subject: '' }, 'ACQ.INVALID_PARAMETER'],
    [{ product_code: 'QUICK_WAP_WAY' }, 'ACQ.INVALID_PARAMETER'],
    [{ out_trade_no: 'a b' }, 'ACQ.INVALID_PARAMETER'],
    [{ timeout_express: '1.5h' }, 'ACQ.INVALID_PARAMETER'],
    [{ timeout_express: '16d' }, 'ACQ.INVALID_PARAMETER'],
    [{ time_expire: '2999-02-30 10:00:00' }, 'ACQ.INVALID_PARAMETER'],
    [{ time_expire: '2020-01-01 10:00:00' }, 'ACQ.NOW_TIME_AFTER_EXPIRE_TIME_ERROR'],
  ])('%o is refused with %s', async (fields, code) => {
    const { gateway, link } = await startWorld();
    expect(gateway.buyer.openCashier({ url: link('A', fields) })).toMatchObject({ ok: false, code });
    expect(gateway.trade('A')).toBeUndefined();
  });

  test('an order number cannot be reused for another amount, or after the trade has ended', async () => {
    const { gateway, link, open, pay } = await startWorld();
    open('unpaid');
    open('expired');
    pay('paid');
    gateway.expireTrade('expired');
    const reopen = (number: string) =>
      gateway.buyer.openCashier({ url: link(number, { total_amount: '1' }) });
    expect(reopen('unpaid')).toMatchObject({ code: 'ACQ.CONTEXT_INCONSISTENT', outTradeNo: 'unpaid' });
    expect(reopen('expired')).toMatchObject({ code: 'ACQ.TRADE_HAS_CLOSE' });
    expect(reopen('paid')).toMatchObject({ code: 'ACQ.TRADE_HAS_SUCCESS' });
  });

  test('a buyer cannot lower the price in the link', async () => {
    const { gateway, link } = await startWorld();
    const url = link('A').replace('%2250.00%22', '%220.01%22');
    expect(gateway.buyer.openCashier({ url })).toMatchObject({ ok: false, code: 'isv.invalid-signature' });
  });
});

describe('time', () => {
  test('time_expire beats timeout_express, which beats the default of 15 days', async () => {
    const { gateway, open } = await startWorld();
    const inAnHour = formatBeijingTime(gateway.clock.now() + 60 * MINUTE_MS);
    open('relative', { timeout_express: '30m' });
    open('absolute', { timeout_express: '30m', time_expire: inAnHour });
    open('default');
    const closedAfter = (ms: number): string[] => {
      gateway.clock.advance(ms);
      return ['relative', 'absolute', 'default'].filter((id) => gateway.trade(id)?.status === 'TRADE_CLOSED');
    };
    expect(closedAfter(25 * MINUTE_MS)).toEqual([]);
    expect(closedAfter(5 * MINUTE_MS)).toEqual(['relative']);
    expect(closedAfter(14 * DAY_MS)).toEqual(['relative', 'absolute']);
    expect(closedAfter(DAY_MS)).toEqual(['relative', 'absolute', 'default']);
  });

  test('times are Beijing time, and 1c means its next midnight', async () => {
    const { gateway, open } = await startWorld();
    open('A', { time_expire: '2999-01-01 08:00:00' });
    open('B', { timeout_express: '1c' });
    expect(gateway.trade('A')?.expiresAt).toBe(Date.UTC(2999, 0, 1));
    expect(new Date(gateway.trade('B')?.expiresAt ?? 0).toISOString()).toMatch(/T16:00:00.000Z$/);
  });

  test('expireTrade and finishTrade change only a trade in the right status', async () => {
    const { gateway, open, pay } = await startWorld();
    open('unpaid');
    pay('paid');
    expect([gateway.expireTrade('paid'), gateway.finishTrade('unpaid')]).toEqual([false, false]);
    expect([gateway.expireTrade('unpaid'), gateway.finishTrade('paid')]).toEqual([true, true]);
    expect(gateway.trade('unpaid')?.status).toBe('TRADE_CLOSED');
    expect(gateway.trade('paid')?.status).toBe('TRADE_FINISHED');
    expect(() => gateway.expireTrade('nothing')).toThrow('There is no trade "nothing"');
  });
});

test('ids come from the seed, whatever order the trades arrive in', async () => {
  const idsOf = async (seed: number, numbers: string[]): Promise<unknown[]> => {
    const { gateway, open } = await startWorld({ seed });
    for (const number of numbers) open(number);
    const afterTheDate = gateway.trade('A')?.tradeNo.slice(8);
    return [gateway.env.ALIPAY_APP_ID, gateway.env.ALIPAY_SELLER_ID, afterTheDate];
  };
  const ids = await idsOf(7, ['A', 'B']);
  expect(await idsOf(7, ['B', 'A'])).toEqual(ids);
  expect((await idsOf(8, ['A', 'B'])).filter((id) => ids.includes(id))).toEqual([]);
});

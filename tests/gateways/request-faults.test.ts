import { describe, expect, test } from 'vitest';
import type { FaultHandle, JournalEntry, RequestFault } from '../../src/gateways/index.js';
import { callGateway, createSdk, eventually, PROTOCOLS, startWorld, type World } from './world.js';

const QUERY = 'alipay.trade.query';
const REFUND = 'alipay.trade.refund';
const REFUND_FIELDS = { out_trade_no: 'A', out_request_no: 'R1', refund_amount: '10.00' };

describe.each(PROTOCOLS)('on the %s protocol', (protocol) => {
  interface FaultyRefund extends World {
    rule: FaultHandle;
    refund(): Promise<Record<string, unknown>>;
    entry(): JournalEntry | undefined;
    refundedMinor(): number | undefined;
  }

  /** A paid trade whose first refund call will meet the fault. */
  async function refundWith(fault: RequestFault): Promise<FaultyRefund> {
    const world = await startWorld({ delivery: 'manual' });
    const { gateway } = world;
    world.pay('A');
    return {
      ...world,
      rule: gateway.faults.add({ operation: REFUND, subject: 'A', times: 1, fault }),
      refund: () => world.call(protocol, REFUND, REFUND_FIELDS),
      entry: () => gateway.journal.entries({ operation: REFUND })[0],
      refundedMinor: () => gateway.trade('A')?.refundedMinor,
    };
  }

  test.each<[RequestFault, number]>([
    [{ kind: 'gateway-error' }, 0],
    [{ kind: 'gateway-error', as: 'garbage' }, 0],
    [{ kind: 'lost-reply', as: 'http-502' }, 1000],
  ])('%o makes the SDK throw, with %i fen refunded', async (fault, refunded) => {
    const { refund, refundedMinor, entry } = await refundWith(fault);
    await expect(refund()).rejects.toThrow();
    expect(refundedMinor()).toBe(refunded);
    expect(entry()?.fault).toBe(fault.kind);
    expect(await refund()).toMatchObject({ fund_change: refunded ? 'N' : 'Y', refund_fee: '10.00' });
  });

  test.each<[RequestFault, string, number]>([
    [{ kind: 'gateway-error', as: 'unavailable' }, 'unknow-error', 0],
    [{ kind: 'gateway-error', as: 'system-error' }, 'ACQ.SYSTEM_ERROR', 0],
    [{ kind: 'lost-reply', as: 'unavailable' }, 'unknow-error', 1000],
    [{ kind: 'lost-reply', as: 'system-error' }, 'ACQ.SYSTEM_ERROR', 1000],
    [{ kind: 'business-error', code: 'ACQ.SELLER_BALANCE_NOT_ENOUGH' }, 'ACQ.SELLER_BALANCE_NOT_ENOUGH', 0],
  ])('%o answers %s, with %i fen refunded', async (fault, code, refunded) => {
    const { refund, refundedMinor, entry } = await refundWith(fault);
    expect(await refund()).toEqual({ error: expect.stringContaining(code) });
    expect(refundedMinor()).toBe(refunded);
    expect(entry()?.outcome).toContain(code);
    expect(entry()?.applied).toBe(refunded ? 'ok' : undefined);
  });

  test.each<[RequestFault, number]>([
    [{ kind: 'timeout' }, 0],
    [{ kind: 'lost-reply' }, 1000],
  ])('%o hangs until the rule is removed, with %i fen refunded', async (fault, refunded) => {
    const { refund, refundedMinor, entry, rule } = await refundWith(fault);
    const settled = Promise.allSettled([refund()]);
    await eventually(entry).toMatchObject({ outcome: 'pending', fault: fault.kind });
    expect(refundedMinor()).toBe(refunded);

    rule.remove();
    expect(entry()?.outcome).toBe('dropped');
    await settled;
    expect(entry()?.abandonedAt).toBeUndefined();
  });

  test('after a dropped reply the SDK repeats the call by itself, and sees fund_change=N', async () => {
    const { refund, refundedMinor, entry } = await refundWith({ kind: 'lost-reply', as: 'drop' });
    expect(await refund()).toMatchObject({ fund_change: 'N' });
    expect(entry()).toMatchObject({ outcome: 'dropped', applied: 'ok' });
    expect(refundedMinor()).toBe(1000);
  });

  test('a held request is applied on release, even when its caller has given up', async () => {
    const { gateway, refundedMinor, entry, rule } = await refundWith({ kind: 'hold', at: 'request' });
    const impatient = createSdk(gateway, { timeout: 500 });
    await expect(callGateway(impatient, protocol, REFUND, REFUND_FIELDS)).rejects.toThrow(/timeout/i);
    await eventually(entry).toMatchObject({ outcome: 'pending', abandonedAt: expect.any(Number) });
    expect(refundedMinor()).toBe(0);

    rule.remove();
    expect(refundedMinor()).toBe(1000);
    expect(entry()?.outcome).toBe('ok');
  });

  test('a hold also ends when its promise settles, and is applied only once', async () => {
    const { refund, gateway, rule } = await refundWith({
      kind: 'hold',
      at: 'request',
      until: Promise.resolve(),
    });
    expect(await refund()).toMatchObject({ fund_change: 'Y' });
    rule.remove();
    expect(gateway.ledger.entries('A')).toHaveLength(2);
  });

  test('a held reply arrives stale', async () => {
    const { gateway, open, call } = await startWorld({ delivery: 'manual' });
    open('A');
    const rule = gateway.faults.add({ operation: QUERY, fault: { kind: 'hold', at: 'reply' } });
    const reply = call(protocol, QUERY, { out_trade_no: 'A' });
    await eventually(() => rule.hits).toBe(1);
    gateway.buyer.pay('A');
    rule.remove();
    expect(await reply).toMatchObject({ trade_status: 'WAIT_BUYER_PAY' });
  });

  test('a validly signed forged reply has exactly the given fields, and moves nothing', async () => {
    const fields = { fund_change: 'Y' };
    const { refund, refundedMinor } = await refundWith({ kind: 'forged-reply', fields, signature: 'valid' });
    expect(await refund()).toEqual(fields);
    expect(refundedMinor()).toBe(0);
  });

  test.each(['corrupt', 'wrong-key', 'missing'] as const)(
    'the SDK rejects a %s signature',
    async (signature) => {
      const { refund, entry } = await refundWith({
        kind: 'forged-reply',
        fields: { fund_change: 'Y' },
        signature,
      });
      await expect(refund()).rejects.toThrow(signature === 'missing' ? TypeError : '验签失败');
      expect(entry()).toMatchObject({ fault: 'forged-reply', outcome: 'ok' });
    },
  );

  test('a mismatched reply is the real one with fields changed', async () => {
    const fields = { out_trade_no: 'B', fund_change: null };
    const { refund, refundedMinor } = await refundWith({ kind: 'mismatched-reply', fields });
    const reply = await refund();
    expect(reply).toMatchObject({ out_trade_no: 'B', refund_fee: '10.00' });
    expect(reply).not.toHaveProperty('fund_change');
    expect(refundedMinor()).toBe(1000);
  });
});

test('unknown results have the codes that Alipay gives them', async () => {
  const { gateway, sdk } = await startWorld();
  const bizContent = { out_trade_no: 'A' };
  gateway.faults.add({ times: 2, fault: { kind: 'gateway-error', as: 'unavailable' } });
  gateway.faults.add({ fault: { kind: 'gateway-error', as: 'system-error' } });
  const queryV3 = () => sdk.curl('POST', '/v3/alipay/trade/query', { body: bizContent });
  expect(await sdk.exec(QUERY, { bizContent })).toMatchObject({ code: '20000' });
  await expect(queryV3()).rejects.toMatchObject({ responseHttpStatus: 500 });
  expect(await sdk.exec(QUERY, { bizContent })).toMatchObject({ code: '40004' });
  await expect(queryV3()).rejects.toMatchObject({ responseHttpStatus: 400 });
});

test('a rule strikes only its own operation and order, until it is removed', async () => {
  const { gateway, open, call } = await startWorld();
  open('A');
  open('B');
  const rule = gateway.faults.add({
    operation: QUERY,
    subject: 'A',
    fault: { kind: 'business-error', code: 'X' },
  });
  expect(await call('form', QUERY, { trade_no: gateway.trade('A')?.tradeNo })).toEqual({ error: 'X' });
  expect(await call('v3', QUERY, { out_trade_no: 'A' })).toEqual({ error: 'X' });
  expect(await call('form', QUERY, { out_trade_no: 'B' })).not.toHaveProperty('error');
  expect(await call('form', 'alipay.trade.close', { out_trade_no: 'A' })).not.toHaveProperty('error');
  rule.remove();
  expect(await call('form', QUERY, { out_trade_no: 'A' })).not.toHaveProperty('error');
  expect(rule.hits).toBe(2);
});

test('a rule that could never strike is refused', async () => {
  const { faults } = (await startWorld()).gateway;
  const fault = { kind: 'timeout' } as const;
  expect(() => faults.add({ operation: 'alipay.trade.qurey', fault })).toThrow(`Did you mean "${QUERY}"?`);
  expect(() => faults.add({ operation: QUERY, fault: { kind: 'replay' } })).toThrow(
    'applies to notify.payment',
  );
  expect(() => faults.add({ times: 0, fault })).toThrow('Give 1 or more');
});

test('closing the gateway cuts off hanging callers', async () => {
  const { gateway, call } = await startWorld();
  const rule = gateway.faults.add({ fault: { kind: 'timeout' } });
  const outcome = Promise.allSettled([call('form', QUERY, { out_trade_no: 'A' })]);
  await eventually(() => rule.hits).toBe(1);
  await gateway.close();
  expect(await outcome).toMatchObject([{ status: 'rejected' }]);
});

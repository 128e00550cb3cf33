import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createAlipayControlClient } from '../../src/gateways/index.js';
import { DAY_MS, MINUTE_MS, PROTOCOLS, startWorld, type World } from './world.js';

const AUTH = 'alipay.fund.auth';
const ids = (id: string) => ({ out_order_no: id, out_request_no: `${id}_F` });
const freeze = (id: string) => ({
  ...ids(id),
  order_title: 'Car deposit',
  amount: '500.00',
  product_code: 'PREAUTH_PAY',
});
const capture = (authNo: string, number: string, amount: string, mode?: string) => ({
  auth_no: authNo,
  out_trade_no: number,
  total_amount: amount,
  subject: 'Fuel',
  product_code: 'PREAUTH_PAY',
  auth_confirm_mode: mode,
});
const release = (authNo: string, number: string, amount: string) => ({
  auth_no: authNo,
  out_request_no: number,
  amount,
  remark: 'Returned',
});

function orderString({ sdk, merchant }: World, id: string): string {
  return sdk.sdkExecute(`${AUTH}.order.app.freeze`, { notifyUrl: merchant.url, bizContent: freeze(id) });
}

function authorised(world: World, id: string): string {
  expect(world.gateway.buyer.answerWallet({ orderString: orderString(world, id) })).toMatchObject({
    ok: true,
  });
  return world.gateway.holds.get(id)?.authNo ?? '';
}

describe.each(PROTOCOLS)('holds over %s', (protocol) => {
  test('a hold is frozen, captured and released once, even when replies are lost', async () => {
    const world = await startWorld();
    const { gateway, merchant, sdk } = world;
    const call = world.call.bind(world, protocol);
    const authNo = authorised(world, 'H1');
    await gateway.outbox.idle();
    expect(merchant.notifications).toMatchObject([
      { notify_type: 'fund_auth_freeze', auth_no: authNo, amount: '500.00' },
    ]);
    expect(sdk.checkNotifySignV2(merchant.notifications[0])).toBe(true);

    gateway.faults.add({ subject: 'H1', times: 2, fault: { kind: 'lost-reply', as: 'system-error' } });
    expect(await call(`${AUTH}.order.unfreeze`, release(authNo, 'R1', '100'))).toEqual({
      error: 'SYSTEM_ERROR',
    });
    expect(await call('alipay.trade.pay', capture(authNo, 'C1', '50'))).toEqual({
      error: 'ACQ.SYSTEM_ERROR',
    });
    expect(await call(`${AUTH}.order.unfreeze`, release(authNo, 'R1', '100'))).toMatchObject({
      status: 'SUCCESS',
    });
    expect(await call(`${AUTH}.order.unfreeze`, release(authNo, 'R1', '99'))).toEqual({
      error: 'UNIQUE_VIOLATION',
    });
    expect(await call(`${AUTH}.order.unfreeze`, release(authNo, 'R2', '0'))).toEqual({
      error: 'ILLEGAL_ARGUMENT',
    });
    expect(await call('alipay.trade.pay', capture(authNo, 'C1', '50'))).toEqual({
      error: 'ACQ.TRADE_HAS_SUCCESS',
    });
    expect(await call('alipay.trade.pay', capture(authNo, 'C2', '350.01'))).toEqual({
      error: 'ACQ.AUTH_AMOUNT_NOT_ENOUGH',
    });
    await call('alipay.trade.pay', capture(authNo, 'C2', '25', 'COMPLETE'));
    expect(await call(`${AUTH}.operation.detail.query`, ids('H1'))).toMatchObject({
      order_status: 'FINISH',
      total_pay_amount: '75.00',
      rest_amount: '0.00',
    });
    expect(gateway.ledger.entries('H1').map((entry) => `${entry.kind} ${entry.amountMinor}`)).toEqual([
      'freeze 50000',
      'release 10000',
      'capture 5000',
      'capture 2500',
      'release 32500',
    ]);
  });

  test('vouchers and payment codes wait for the buyer, and can be cancelled or expire', async () => {
    const world = await startWorld({ controlPort: 0, holdLifetimeMs: DAY_MS });
    const { gateway } = world;
    const control = createAlipayControlClient(gateway.controlUrl ?? '');
    const call = world.call.bind(world, protocol);
    const cancel = (id: string) => call(`${AUTH}.operation.cancel`, { ...ids(id), remark: 'Unknown result' });
    const voucher = await call(`${AUTH}.order.voucher.create`, freeze('V1'));
    expect(await (await fetch(String(voucher.code_url))).text()).toContain('<svg');
    expect(await control.holds.scan(String(voucher.code_value))).toMatchObject({ hold: { status: 'INIT' } });
    await control.holds.authorise('V1');
    expect(await cancel('V1')).toMatchObject({ action: 'unfreeze' });
    expect(await cancel('UNSEEN')).toMatchObject({ action: 'close' });
    expect(gateway.buyer.openWallet({ orderString: orderString(world, 'UNSEEN') })).toMatchObject({
      code: 'ORDER_ALREADY_CLOSED',
    });

    const code = { auth_code: gateway.buyer.paymentCode(), auth_code_type: 'bar_code' };
    expect(await call(`${AUTH}.order.freeze`, { ...freeze('B1'), ...code })).toMatchObject({
      status: 'SUCCESS',
    });
    expect(await call(`${AUTH}.order.freeze`, { ...freeze('B2'), ...code })).toEqual({
      error: 'PAYMENT_AUTH_CODE_INVALID',
    });
    await call(`${AUTH}.order.voucher.create`, freeze('V2'));
    gateway.clock.advance(15 * MINUTE_MS);
    expect(gateway.holds.authorise('V2')).toMatchObject({ code: 'ORDER_ALREADY_CLOSED' });
    gateway.clock.advance(DAY_MS);
    expect(await control.holds.get('B1')).toMatchObject({ status: 'CLOSED', releasedMinor: 50_000 });
  });
});

test('a made-up freeze notification freezes nothing, and manual delivery sends nothing by itself', async () => {
  const world = await startWorld({ delivery: 'manual' });
  const { gateway, merchant } = world;
  const reply = await world.call('v3', `${AUTH}.order.app.freeze`, {
    ...freeze('H1'),
    notify_url: merchant.url,
  });
  gateway.buyer.openWallet({ orderString: String(reply.orderStr) });
  await gateway.outbox.deliver(gateway.holds.composeNotification('H1', { fields: { amount: '0.01' } }).id);
  expect(gateway.ledger.entries()).toEqual([]);
  gateway.holds.authorise('H1');
  await gateway.outbox.idle();
  expect(merchant.notifications).toMatchObject([
    { status: 'SUCCESS', amount: '0.01', rest_amount: '500.00' },
  ]);
});

test('whatever is tried, what was frozen ends up captured or released, to the fen', async () => {
  const world = await startWorld({ delivery: 'manual' });
  const { gateway } = world;
  const step = fc.record({
    kind: fc.constantFrom('COMPLETE', 'NOT_COMPLETE', 'NOT_COMPLETE', 'release', 'release', 'cancel'),
    number: fc.nat(3),
    yuan: fc.constantFrom('0.01', '120.50', '379.50', '500.00'),
  });
  const total = (subject: string, kind: string): number =>
    gateway.ledger
      .entries(subject)
      .filter((entry) => entry.kind === kind)
      .reduce((sum, entry) => sum + entry.amountMinor, 0);
  let runs = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), async (steps) => {
    const id = `P${runs++}`;
    const authNo = authorised(world, id);
    for (const { kind, number, yuan } of steps) {
      if (kind === 'cancel')
        await world.call('form', `${AUTH}.operation.cancel`, { ...ids(id), remark: 'Unknown' });
      else if (kind === 'release')
        await world.call('form', `${AUTH}.order.unfreeze`, release(authNo, `R${number}`, yuan));
      else await world.call('form', 'alipay.trade.pay', capture(authNo, `${id}_${number}`, yuan, kind));
      expect(gateway.holds.get(id)?.restMinor).toBeGreaterThanOrEqual(0);
    }
    gateway.holds.expire(id);
    const paidMinor = [0, 1, 2, 3].reduce((sum, number) => sum + total(`${id}_${number}`, 'payment'), 0);
    expect(total(id, 'capture')).toBe(paidMinor);
    expect(paidMinor + total(id, 'release')).toBe(50_000);
  });
  await fc.assert(property, { seed: 7, numRuns: 15 });
});

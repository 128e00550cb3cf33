import { expect, test } from 'vitest';
import { createAlipayControlClient } from '../../src/gateways/index.js';
import { DAY_MS, PROTOCOLS, startWorld } from './world.js';

// One second before the first charge is allowed, in Beijing.
const frozenAt = Date.parse('2030-01-22T23:59:59+08:00');
const TERMS = {
  product_code: 'GENERAL_WITHHOLDING',
  personal_product_code: 'CYCLE_PAY_AUTH_P',
  sign_scene: 'INDUSTRY|DIGITAL_MEDIA',
  external_agreement_no: 'A1',
  access_params: { channel: 'ALIPAYAPP' },
  period_rule_params: {
    period_type: 'MONTH',
    period: 1,
    execute_time: '2030-01-28',
    single_amount: '30.00',
    total_amount: '50.00',
    total_payments: 2,
  },
};

test.each(PROTOCOLS)(
  'an agreement is signed, charged within its limits and ended over %s',
  async (protocol) => {
    const world = await startWorld({ frozenAt, controlPort: 0 });
    const { gateway, sdk, merchant } = world;
    const { agreements } = createAlipayControlClient(gateway.controlUrl ?? '');
    const post = (path: string, fields: Record<string, string>) =>
      fetch(`${gateway.url}/agreements/${path}`, {
        method: 'POST',
        body: new URLSearchParams(fields),
        redirect: 'manual',
      });
    const request = { notifyUrl: merchant.url, returnUrl: `${merchant.url}/back`, bizContent: TERMS };
    await fetch(sdk.pageExecute('alipay.user.agreement.page.sign', 'GET', request));
    expect((await post('sign', { external_agreement_no: 'A1' })).headers.get('location')).toContain('/back?');
    const named = { agreement_no: (await agreements.get('A1'))?.agreementNo ?? '' };
    const charge = (number: string, amount: string) =>
      world.call(protocol, 'alipay.trade.pay', {
        out_trade_no: number,
        total_amount: amount,
        subject: 'Team plan',
        product_code: 'GENERAL_WITHHOLDING',
        agreement_params: named,
      });

    expect(await charge('C1', '30')).toEqual({ error: 'ACQ.CYCLE_PAY_DATE_NOT_MATCH' });
    gateway.clock.advance(1000);
    expect(await charge('C1', '30.01')).toEqual({ error: 'ACQ.CYCLE_PAY_SINGLE_FEE_EXCEED' });
    await agreements.setChargeOutcome('A1', 'declined');
    expect(await charge('C1', '30')).toEqual({ error: 'ACQ.BUYER_BALANCE_NOT_ENOUGH' });
    await agreements.setChargeOutcome('A1', 'accepted');
    expect(await charge('C1', '30')).toMatchObject({
      async_payment_mode: 'NORMAL_ASYNC_PAY',
      receipt_amount: '0.00',
    });
    expect(await charge('C2', '30')).toEqual({ error: 'ACQ.CYCLE_PAY_DATE_NOT_MATCH' });
    expect(await agreements.settleCharge('A1', 'paid')).toMatchObject({
      agreement: { nextDueDate: '2030-02-28' },
    });
    await agreements.setChargeOutcome('A1', 'paid');
    gateway.clock.advance(31 * DAY_MS);
    expect(await charge('C2', '30')).toEqual({ error: 'ACQ.CYCLE_PAY_TOTAL_FEE_EXCEED' });

    gateway.faults.add({ subject: 'A1', times: 2, fault: { kind: 'gateway-error', as: 'system-error' } });
    expect(await charge('C3', '10')).toEqual({ error: 'ACQ.SYSTEM_ERROR' });
    expect(await world.call(protocol, 'alipay.trade.query', { out_trade_no: 'C3' })).toEqual({
      error: 'ACQ.SYSTEM_ERROR',
    });
    expect(await charge('C3', '10')).toMatchObject({ async_payment_mode: 'SYNC_DIRECT_PAY' });
    expect(await charge('C4', '1')).toEqual({ error: 'ACQ.CYCLE_PAY_TOTAL_TIMES_EXCEED' });
    await world.call(protocol, 'alipay.user.agreement.executionplan.modify', {
      ...named,
      deduct_time: '2030-04-02',
    });
    const found =
      protocol === 'form'
        ? await world.call('form', 'alipay.user.agreement.query', named)
        : (await sdk.curl('GET', '/v3/alipay/user/agreement/query', { query: named })).data;
    expect(found).toMatchObject({ status: 'NORMAL', next_deduct_time: '2030-04-02' });

    await post('app-gateway-url', { url: merchant.url });
    await post('unsign', { external_agreement_no: 'A1' });
    await gateway.outbox.idle();
    expect(
      merchant.notifications.map((notice) => [notice.notify_type, sdk.checkNotifySignV2(notice)]),
    ).toEqual([
      ['dut_user_sign', true],
      ['dut_user_unsign', true],
    ]);
    expect(await charge('C4', '1')).toEqual({ error: 'ACQ.AGREEMENT_INVALID' });
    expect(await world.call(protocol, 'alipay.user.agreement.unsign', named)).toEqual({
      error: 'USER_AGREEMENT_STATUS_NOT_NORMAL',
    });
  },
);

test("an agreement's number holds only letters and digits", async () => {
  const { gateway, sdk } = await startWorld({ frozenAt });
  const bizContent = { ...TERMS, external_agreement_no: 'A-1' };
  const orderString = sdk.sdkExecute('alipay.user.agreement.page.sign', { bizContent });
  expect(gateway.buyer.openWallet({ orderString })).toMatchObject({ ok: false, code: 'INVALID_PARAMETER' });
});

test('with pay-and-sign, the buyer can pay without signing', async () => {
  const { gateway, sdk, merchant, call } = await startWorld({ frozenAt });
  const orderString = sdk.sdkExecute('alipay.trade.app.pay', {
    bizContent: {
      out_trade_no: 'T1',
      total_amount: '30.00',
      subject: 'Team plan',
      agreement_sign_params: { ...TERMS, sign_notify_url: merchant.url },
    },
  });
  gateway.buyer.answerWallet({ orderString }, { choice: 'pay-only' });
  expect(gateway.trade('T1')?.status).toBe('TRADE_SUCCESS');
  expect(await call('form', 'alipay.user.agreement.query', TERMS)).toEqual({
    error: 'USER_AGREEMENT_NOT_EXIST',
  });
  gateway.faults.add({ subject: 'A1', operation: 'notify.sign', fault: { kind: 'unsigned' } });
  gateway.agreements.sign('A1');
  await gateway.outbox.idle();
  expect(merchant.notifications.map((notice) => [notice.status, notice.sign])).toEqual([
    ['NORMAL', undefined],
  ]);
});

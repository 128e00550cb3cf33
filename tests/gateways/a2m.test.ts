import { sign } from 'node:crypto';
import { expect, test } from 'vitest';
import {
  type AgentPayOptions,
  type AlipayGateway,
  createAlipayControlClient,
  DEFAULT_SERVICE_ID,
} from '../../src/gateways/index.js';
import { MINUTE_MS, PROTOCOLS, startWorld } from './world.js';

function paymentNeeded({ env, clock }: AlipayGateway, amountAfterSigning = '0.50'): string {
  const seller = env.ALIPAY_SELLER_ID;
  const payBefore = new Date(clock.now() + 30 * MINUTE_MS).toISOString();
  const text = `amount=0.50&currency=CNY&goods_name=麻婆豆腐&out_trade_no=O1&pay_before=${payBefore}&resource_id=tofu&seller_id=${seller}&service_id=${DEFAULT_SERVICE_ID}`;
  const protocol = {
    out_trade_no: 'O1',
    amount: amountAfterSigning,
    currency: 'CNY',
    resource_id: 'tofu',
    pay_before: payBefore,
    seller_signature: sign('sha256', Buffer.from(text), env.ALIPAY_APP_PRIVATE_KEY).toString('base64'),
    seller_sign_type: 'RSA2',
    seller_unique_id: seller,
  };
  const method = {
    seller_name: 'Recipes',
    seller_id: seller,
    seller_app_id: env.ALIPAY_APP_ID,
    goods_name: '麻婆豆腐',
    seller_unique_id_key: 'seller_id',
    service_id: DEFAULT_SERVICE_ID,
  };
  return Buffer.from(JSON.stringify({ protocol, method })).toString('base64url');
}

test.each(PROTOCOLS)('a proof verifies as what was really paid, over %s', async (protocol) => {
  const { gateway, call } = await startWorld({ controlPort: 0 });
  const { agent } = createAlipayControlClient(gateway.controlUrl ?? '');
  const needed = paymentNeeded(gateway);
  const verify = (header: string, changes = {}) => {
    const proof = JSON.parse(Buffer.from(header, 'base64').toString());
    return call(protocol, 'alipay.aipay.agent.payment.verify', {
      ...proof.protocol,
      ...proof.method,
      ...changes,
    });
  };
  const pay = async (options?: AgentPayOptions): Promise<string> => {
    const result = await agent.pay(needed, options);
    if (!result.ok) throw new Error(result.message);
    return result.header;
  };
  expect(await agent.pay(paymentNeeded(gateway, '0.01'))).toMatchObject({ code: 'INVALID_SELLER_SIGNATURE' });
  expect(await agent.pay('not a header')).toMatchObject({ code: 'INVALID_PAYMENT_NEEDED' });

  const header = await pay();
  const practice = await fetch(`${gateway.url}/agent/pay`, {
    method: 'POST',
    body: new URLSearchParams({ payment_needed: needed }),
  });
  const named = { trade_no: gateway.agent.payments('O1')[0]?.tradeNo };
  expect(await practice.json()).toEqual({ payment_proof_header: header, ...named });
  expect(gateway.ledger.entries('O1')).toMatchObject([{ kind: 'payment', amountMinor: 50 }]);
  expect(await verify(header)).toEqual({
    active: true,
    amount: '0.50',
    out_trade_no: 'O1',
    resource_id: 'tofu',
    ...named,
  });
  expect(await verify(header, { payment_proof: 'forged' })).toEqual({ active: false, ...named });
  const cheaper = await pay({ terms: { amountMinor: 1 } });
  expect(await verify(cheaper)).toMatchObject({ active: true, amount: '0.01' });
  for (const options of [
    { terms: { sellerId: '2088' } },
    { terms: { serviceId: 'other' } },
    { expiry: 'expired' as const },
  ]) {
    expect(await verify(await pay(options))).toMatchObject({ active: false });
  }

  gateway.faults.add({ subject: 'O1', times: 1, fault: { kind: 'lost-reply', as: 'system-error' } });
  expect(await call(protocol, 'alipay.aipay.agent.fulfillment.confirm', named)).toEqual({
    error: 'SYSTEM_ERROR',
  });
  expect(await call(protocol, 'alipay.aipay.agent.fulfillment.confirm', named)).toEqual(named);
  gateway.clock.advance(31 * MINUTE_MS);
  expect([(await verify(header)).active, (await verify(cheaper)).active]).toEqual([true, false]);
});

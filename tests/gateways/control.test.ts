import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { expect, test } from 'vitest';
import { type AlipayControlClient, createAlipayControlClient } from '../../src/gateways/index.js';
import { eventually, MINUTE_MS, startWorld, type World } from './world.js';

async function startControlled(): Promise<World & { control: AlipayControlClient; controlUrl: string }> {
  const world = await startWorld({ controlPort: 0, delivery: 'manual' });
  const controlUrl = world.gateway.controlUrl ?? '';
  return { ...world, controlUrl, control: createAlipayControlClient(controlUrl) };
}

test('the client takes an order from the cashier to TRADE_FINISHED', async () => {
  const { control, gateway, merchant, link } = await startControlled();
  expect(await control.env()).toEqual(gateway.env);
  expect(await control.trade('A')).toBeUndefined();
  expect(await control.buyer.returnUrl('A')).toBeUndefined();
  expect(await control.buyer.pay('A')).toMatchObject({ ok: false, code: 'ACQ.TRADE_NOT_EXIST' });

  expect(await control.buyer.openCashier({ url: link('A') })).toMatchObject({ ok: true });
  expect(await control.buyer.pay('A', { discountMinor: 5000 })).toMatchObject({ ok: false });
  expect(await control.buyer.pay('A', { discountMinor: 100 })).toMatchObject({ ok: true });
  expect(await control.buyer.returnUrl('A')).toContain(`${merchant.url}/return?`);
  expect(await control.ledger.entries('A')).toEqual(gateway.ledger.entries('A'));

  const [payment] = await control.outbox.messages('A');
  expect(await control.outbox.deliver(payment?.id ?? '')).toMatchObject({ acknowledged: true });
  const forged = await control.composeNotification('A', { fields: { receipt_amount: null } });
  await control.outbox.deliver(forged.id);
  await control.outbox.idle();
  expect(merchant.notifications.map((fields) => fields.receipt_amount)).toEqual(['49.00', undefined]);
  expect(await control.journal.entries({ subject: 'A', operation: 'notify.custom' })).toHaveLength(1);

  expect(await control.expireTrade('A')).toBe(false);
  expect(await control.finishTrade('A')).toBe(true);
  expect(await control.trade('A')).toMatchObject({ status: 'TRADE_FINISHED', totalMinor: 5000 });
});

test('the client moves the clock', async () => {
  const { control, open } = await startControlled();
  open('A', { timeout_express: '5m' });
  await control.clock.advance(5 * MINUTE_MS);
  const trade = await control.trade('A');
  expect(trade?.status).toBe('TRADE_CLOSED');
  expect(await control.clock.now()).toBeGreaterThanOrEqual(trade?.expiresAt ?? Number.NaN);
});

test('the client holds a request and releases it', async () => {
  const { control, open, call } = await startControlled();
  open('A');
  const rule = await control.faults.add({ subject: 'A', fault: { kind: 'hold', at: 'request' } });
  const reply = call('v3', 'alipay.trade.query', { out_trade_no: 'A' });
  await eventually(() => control.faults.list()).toMatchObject([{ id: rule.id, hits: 1 }]);
  await control.buyer.pay('A');
  expect(await rule.remove()).toBe(true);
  expect(await reply).toMatchObject({ trade_status: 'TRADE_SUCCESS' });
  expect(await rule.remove()).toBe(false);
});

test('the client reports refusals, and a URL that is not the control API', async () => {
  const { control, gateway } = await startControlled();
  await expect(control.clock.advance(-1)).rejects.toMatchObject({ name: 'ControlError', status: 400 });
  await expect(control.expireTrade('nothing')).rejects.toThrow('There is no trade "nothing"');
  await expect(createAlipayControlClient(gateway.url).env()).rejects.toThrow(
    'controlUrl rather than its url',
  );
});

test.each([
  ['/faults', 'application/json', '{"fault":{"kind":"explode"}}', 400, 'fault.kind'],
  ['/faults', 'application/json', '{"fault":{"kind":"timeout"},"tiems":1}', 400, 'tiems'],
  ['/faults', 'application/json', '{', 400, 'not valid JSON'],
  ['/faults', 'text/plain', '{"fault":{"kind":"timeout"}}', 415, 'application/json'],
  ['/faults', 'application/json', ' '.repeat(300_000), 413, 'limit'],
  ['/nothing', 'application/json', '{}', 404, 'POST /clock/advance'],
])('bad input %# is refused with its cause', async (path, type, body, status, cause) => {
  const { controlUrl, gateway } = await startControlled();
  const response = await fetch(`${controlUrl}${path}`, {
    method: 'POST',
    headers: { 'content-type': type },
    body,
  });
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({ error: expect.stringContaining(cause) });
  expect(gateway.faults.list()).toEqual([]);
});

test.each([
  [{}, 200],
  [{ host: 'localhost:1234' }, 200],
  [{ host: 'shop.test' }, 403],
  [{ host: '127.0.0.1.shop.test' }, 403],
  [{ origin: 'http://shop.test' }, 403],
  [{ origin: 'http://127.0.0.1:1' }, 403],
  [{ origin: 'null' }, 403],
])('a request with the headers %j gets %i', async (headers, status) => {
  const { controlUrl } = await startControlled();
  const [response] = (await once(get(`${controlUrl}/env`, { headers }), 'response')) as [IncomingMessage];
  response.resume();
  expect(response.statusCode).toBe(status);
});

import type { ServerResponse } from 'node:http';
import { describe, expect, test } from 'vitest';
import type { Delivery, NotificationOptions } from '../../src/gateways/index.js';
import { DAY_MS, eventually, MINUTE_MS, startWorld, type World } from './world.js';

function refund({ call }: World, number: string, amount: string): Promise<unknown> {
  return call('v3', 'alipay.trade.refund', {
    out_trade_no: 'A',
    out_request_no: number,
    refund_amount: amount,
  });
}

/** Pays an order that names `notifyUrl`, and delivers its notification by hand. */
function deliverTo({ gateway, sdk, order }: World, notifyUrl: string): Promise<Delivery> {
  gateway.buyer.openCashier({
    url: sdk.pageExecute('alipay.trade.page.pay', 'GET', { ...order('A'), notifyUrl }),
  });
  gateway.buyer.pay('A');
  return gateway.outbox.deliver(gateway.outbox.messages('A')[0]?.id ?? '');
}

describe('automatic delivery', () => {
  test('a payment is announced with a notification that the SDK verifies', async () => {
    const { gateway, merchant, sdk, pay } = await startWorld();
    pay('A', { subject: 'Tea 20% off', passback_params: 'cart%3D7', total_amount: '4.5', body: '' });
    await gateway.outbox.idle();

    expect(merchant.notifications).toMatchObject([
      {
        notify_type: 'trade_status_sync',
        trade_status: 'TRADE_SUCCESS',
        app_id: gateway.env.ALIPAY_APP_ID,
        seller_id: gateway.env.ALIPAY_SELLER_ID,
        trade_no: gateway.trade('A')?.tradeNo,
        total_amount: '4.50',
        subject: 'Tea 20% off',
        passback_params: 'cart%3D7',
      },
    ]);
    expect(sdk.checkNotifySignV2(merchant.notifications[0])).toBe(true);
    expect(merchant.notifications[0]).not.toHaveProperty('body');
    expect(gateway.outbox.messages()).toMatchObject([
      { topic: 'payment', state: 'acknowledged', attempts: 1 },
    ]);
    expect(gateway.journal.entries({ operation: 'notify.payment' })).toMatchObject([
      { kind: 'delivery', subject: 'A', outcome: 'ok' },
    ]);
  });

  test('retries follow the schedule, keep their notify_id and end after eight attempts', async () => {
    const { gateway, merchant, pay } = await startWorld();
    merchant.respond = (response) => response.end('fail');
    pay('A');
    await gateway.outbox.idle();

    const attemptsAfter = async (ms: number): Promise<number> => {
      gateway.clock.advance(ms);
      await gateway.outbox.idle();
      return merchant.notifications.length;
    };
    for (const [index, minutes] of [4, 10, 10, 60, 120, 360, 900].entries()) {
      expect(await attemptsAfter((minutes - 2) * MINUTE_MS)).toBe(index + 1);
      expect(await attemptsAfter(2 * MINUTE_MS)).toBe(index + 2);
    }
    expect(await attemptsAfter(30 * DAY_MS)).toBe(8);
    expect(new Set(merchant.notifications.map((fields) => fields.notify_id)).size).toBe(1);
    expect(gateway.outbox.messages()).toMatchObject([{ state: 'failed', attempts: 8 }]);
  });

  test('one long jump plays every retry up to the acknowledgement', async () => {
    const { gateway, merchant, pay } = await startWorld();
    merchant.respond = (response) => response.end(merchant.notifications.length < 4 ? 'fail' : 'success');
    pay('A');
    gateway.clock.advance(2 * DAY_MS);
    await gateway.outbox.idle();
    expect(gateway.outbox.messages()).toMatchObject([{ state: 'acknowledged', attempts: 4 }]);
  });

  test.each([
    [undefined, ['TRADE_SUCCESS']],
    [['TRADE_CLOSED', 'TRADE_FINISHED'] as const, ['TRADE_CLOSED', 'TRADE_FINISHED']],
  ])('notifyOn %j sends %j and queues the rest', async (notifyOn, sent) => {
    const { gateway, merchant, open, pay } = await startWorld({ notifyOn });
    open('unpaid');
    pay('paid');
    gateway.clock.advance(400 * DAY_MS);
    await gateway.outbox.idle();
    expect(merchant.notifications.map((fields) => fields.trade_status).sort()).toEqual(sent);
    expect(gateway.outbox.messages().map(({ topic }) => topic)).toEqual(['payment', 'closed', 'finished']);
  });
});

describe('manual delivery', () => {
  test('nothing is sent or retried until asked, and a message can be sent again', async () => {
    const { gateway, merchant, pay } = await startWorld({ delivery: 'manual' });
    merchant.respond = (response) => response.writeHead(500).end('oops');
    pay('A');
    expect(gateway.outbox.messages()).toMatchObject([{ id: 'message-1', state: 'queued', attempts: 0 }]);
    expect(await gateway.outbox.deliver('message-1')).toEqual({
      acknowledged: false,
      status: 500,
      body: 'oops',
    });
    gateway.clock.advance(2 * DAY_MS);
    await gateway.outbox.idle();
    expect(merchant.notifications).toHaveLength(1);

    await gateway.outbox.deliver('message-1');
    expect(merchant.notifications[1]).toEqual(merchant.notifications[0]);
    await expect(gateway.outbox.deliver('message-2')).rejects.toThrow('no message "message-2"');
  });

  test('each notification tells of its own moment, however late it is sent', async () => {
    const world = await startWorld({ delivery: 'manual' });
    const { gateway, merchant, sdk } = world;
    world.pay('A');
    await refund(world, 'R1', '10.00');
    await refund(world, 'R1', '10.00');
    await refund(world, 'R2', '40.00');
    for (const { id } of gateway.outbox.messages('A')) await gateway.outbox.deliver(id);

    const withMilliseconds = expect.stringMatching(/:\d\d\.\d{3}$/);
    expect(merchant.notifications).toMatchObject([
      { trade_status: 'TRADE_SUCCESS', receipt_amount: '50.00' },
      { trade_status: 'TRADE_SUCCESS', out_biz_no: 'R1', refund_fee: '10.00', gmt_refund: withMilliseconds },
      { trade_status: 'TRADE_CLOSED', out_biz_no: 'R2', refund_fee: '50.00', total_amount: '50.00' },
    ]);
    expect(merchant.notifications[0]).not.toHaveProperty('refund_fee');
    expect(merchant.notifications.every((fields) => sdk.checkNotifySignV2(fields))).toBe(true);
    expect(new Set(merchant.notifications.map((fields) => fields.notify_id)).size).toBe(3);
  });
});

describe('composed notifications', () => {
  test('a false success has every field of a real one, and moves no money', async () => {
    const { gateway, merchant, open, pay } = await startWorld();
    pay('real');
    await gateway.outbox.idle();
    open('A');
    const message = gateway.composeNotification('A', { status: 'TRADE_SUCCESS' });
    expect(message).toMatchObject({ topic: 'custom', state: 'queued' });
    await gateway.outbox.deliver(message.id);

    const [real = {}, composed = {}] = merchant.notifications;
    expect(Object.keys(composed)).toEqual(Object.keys(real));
    expect(gateway.ledger.entries('A')).toEqual([]);
    expect(gateway.trade('A')?.status).toBe('WAIT_BUYER_PAY');
  });

  test.each<[NotificationOptions, string | undefined, boolean]>([
    [{ fields: { total_amount: '0.50' } }, '0.50', true],
    [{ fields: { total_amount: null } }, undefined, true],
    [{ afterSigning: { total_amount: '0.50' } }, '0.50', false],
    [{ signature: 'corrupt' }, '50.00', false],
    [{ signature: 'wrong-key' }, '50.00', false],
    [{ signature: 'missing' }, '50.00', false],
  ])('%j sends the amount %s; verifies: %s', async (options, amount, verifies) => {
    const { gateway, merchant, sdk, open } = await startWorld();
    open('A');
    await gateway.outbox.deliver(gateway.composeNotification('A', options).id);
    expect(merchant.notifications[0]?.total_amount).toBe(amount);
    expect(sdk.checkNotifySignV2(merchant.notifications[0])).toBe(verifies);
  });
});

describe('delivery faults', () => {
  test.each([
    ['wrong-amount', 'total_amount', true],
    ['wrong-app', 'app_id', true],
    ['wrong-seller', 'seller_id', true],
    ['bad-signature', 'sign', false],
    ['unsigned', 'sign', false],
  ] as const)('%s changes %s in one attempt, and the retry is honest', async (kind, field, verifies) => {
    const { gateway, merchant, sdk, pay } = await startWorld();
    merchant.respond = (response) => response.end('fail');
    gateway.faults.add({ times: 1, fault: { kind } });
    pay('A');
    gateway.clock.advance(4 * MINUTE_MS);
    await gateway.outbox.idle();

    const [tampered, honest] = merchant.notifications;
    expect(tampered?.[field]).not.toBe(honest?.[field]);
    expect(sdk.checkNotifySignV2(tampered)).toBe(verifies);
    expect(sdk.checkNotifySignV2(honest)).toBe(true);
    expect(honest).toMatchObject({ total_amount: '50.00', app_id: gateway.env.ALIPAY_APP_ID });
  });

  test('replay sends an acknowledged notification again', async () => {
    const { gateway, merchant, pay } = await startWorld();
    gateway.faults.add({ fault: { kind: 'replay' } });
    pay('A');
    await gateway.outbox.idle();
    expect(merchant.notifications).toEqual([merchant.notifications[0], merchant.notifications[0]]);
  });

  test('drop loses an attempt, which the next retry makes good', async () => {
    const { gateway, merchant, pay } = await startWorld();
    gateway.faults.add({ times: 1, fault: { kind: 'drop' } });
    pay('A');
    await gateway.outbox.idle();
    expect(merchant.notifications).toHaveLength(0);
    gateway.clock.advance(4 * MINUTE_MS);
    await gateway.outbox.idle();
    expect(merchant.notifications).toHaveLength(1);
  });

  test.each(['hold-delivery', 'reorder'] as const)('%s lets go when its rule is removed', async (kind) => {
    const { gateway, merchant, pay } = await startWorld();
    const rule = gateway.faults.add({ subject: 'A', fault: { kind } });
    pay('A');
    pay('B');
    await gateway.outbox.idle();
    expect(gateway.outbox.messages().map(({ state }) => state)).toEqual(['held', 'acknowledged']);
    rule.remove();
    await gateway.outbox.idle();
    expect(merchant.notifications.map((fields) => fields.out_trade_no)).toEqual(['B', 'A']);
  });

  test('reorder lets the refund overtake the payment', async () => {
    const world = await startWorld();
    const rule = world.gateway.faults.add({ operation: 'notify.payment', fault: { kind: 'reorder' } });
    world.pay('A');
    await refund(world, 'R1', '10.00');
    await world.gateway.outbox.idle();
    rule.remove();
    await world.gateway.outbox.idle();
    expect(world.merchant.notifications.map((fields) => fields.out_biz_no)).toEqual(['R1', undefined]);
  });
});

describe('receivers', () => {
  test.each<[string, (response: ServerResponse) => void]>([
    ['a trailing newline', (response) => response.end('success\n')],
    ['JSON', (response) => response.end('"success"')],
    ['an error status', (response) => response.writeHead(500).end('success')],
    ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end('success')],
    ['a cut connection', (response) => response.destroy()],
  ])('%s is no acknowledgement', async (_name, respond) => {
    const world = await startWorld({ delivery: 'manual' });
    world.merchant.respond = respond;
    expect(await deliverTo(world, world.merchant.url)).toMatchObject({ acknowledged: false });
    expect(world.merchant.notifications).toHaveLength(1);
  });

  test('a reply that never ends is cut short', async () => {
    const world = await startWorld({ delivery: 'manual' });
    world.merchant.respond = (response) => response.write('x'.repeat(100_000));
    expect((await deliverTo(world, world.merchant.url)).body).toHaveLength(4096);
  });

  test('a silent receiver times out', async () => {
    const world = await startWorld({ delivery: 'manual', deliveryTimeoutMs: 50 });
    world.merchant.respond = () => undefined;
    expect((await deliverTo(world, world.merchant.url)).error).toContain('within 50 ms');
  });

  test('closing the gateway ends a delivery in flight', async () => {
    const world = await startWorld({ delivery: 'manual' });
    world.merchant.respond = () => undefined;
    const delivery = deliverTo(world, world.merchant.url);
    await eventually(() => world.merchant.notifications).toHaveLength(1);
    await world.gateway.close();
    expect((await delivery).error).toContain('closed');
  });

  test.each<[string, (world: World) => string, string]>([
    ['no URL', () => '', 'no notification URL'],
    ['a relative URL', () => '/notify', 'not an absolute'],
    ['the public port', ({ gateway }) => `${gateway.url}/cashier/pay`, "gateway's own"],
    ['the control port', ({ gateway }) => `${gateway.controlUrl}/faults`, "gateway's own"],
    ['a URL that mayDeliverTo rejects', ({ merchant }) => `${merchant.url}/private`, 'may not deliver'],
  ])('nothing goes to %s', async (_name, address, reason) => {
    const mayDeliverTo = (url: URL): boolean => url.pathname !== '/private';
    const world = await startWorld({ delivery: 'manual', controlPort: 0, mayDeliverTo });
    expect(await deliverTo(world, address(world))).toEqual({
      acknowledged: false,
      error: expect.stringContaining(reason),
    });
    expect(world.merchant.notifications).toEqual([]);
  });
});

test("the return URL is signed, has no status and leaves the merchant's own query alone", async () => {
  const { gateway, sdk, order, merchant } = await startWorld();
  const open = (number: string, returnUrl: string): void => {
    const url = sdk.pageExecute('alipay.trade.page.pay', 'GET', { ...order(number), returnUrl });
    gateway.buyer.openCashier({ url });
  };
  open('A', `${merchant.url}/return?lang=en`);
  open('B', '');
  const { lang, ...fields } = Object.fromEntries(new URL(gateway.buyer.returnUrl('A') ?? '').searchParams);
  expect(lang).toBe('en');
  expect(fields).toMatchObject({ method: 'alipay.trade.page.pay.return', total_amount: '50.00' });
  expect(fields).not.toHaveProperty('trade_status');
  expect(sdk.checkNotifySignV2(fields)).toBe(true);
  expect(gateway.buyer.returnUrl('B')).toBeUndefined();
});

import { execFileSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { AlipayGatewayOptions } from '../../src/gateways/index.js';
import { scratchFolder } from '../support/scratch.js';
import { eventually, PROTOCOLS, startWorld, type World } from './world.js';

const QUERY = 'alipay.trade.query';
const TRADE = { out_trade_no: 'A' };
const POOL_THREADS = Number(process.env.UV_THREADPOOL_SIZE ?? 4);

/** Has every thread wait to open a pipe, until the returned function is called. */
async function blockThreadPool(): Promise<() => Promise<void>> {
  const pipe = join(await scratchFolder(), 'pipe');
  execFileSync('mkfifo', [pipe]);
  const waiting = Array.from({ length: POOL_THREADS }, () => open(pipe, 'r'));
  const release = async (): Promise<void> => {
    const writer = openSync(pipe, 'r+');
    for (const reader of await Promise.all(waiting)) await reader.close();
    closeSync(writer);
  };
  onTestFinished(release);
  return release;
}

describe.each(PROTOCOLS)('on the %s protocol', (protocol) => {
  async function withUnpaidTrade(options: AlipayGatewayOptions): Promise<World> {
    const world = await startWorld({ delivery: 'manual', ...options });
    world.open('A');
    // The SDK's first call may load files, which takes the pool.
    await world.call(protocol, QUERY, TRADE);
    return world;
  }

  test('by default, no answer waits for the thread pool', async () => {
    const { call } = await withUnpaidTrade({});
    await blockThreadPool();

    expect(await call(protocol, QUERY, TRADE)).toMatchObject({ trade_status: 'WAIT_BUYER_PAY' });
  });

  test('in its own process, neither does a call that changes something or meets a fault', async () => {
    const { call, gateway } = await withUnpaidTrade({ hasOwnProcess: true });
    gateway.faults.add({ operation: QUERY, fault: { kind: 'business-error', code: 'ACQ.SYSTEM_ERROR' } });
    await blockThreadPool();

    expect(await call(protocol, QUERY, TRADE)).toEqual({ error: 'ACQ.SYSTEM_ERROR' });
    expect(await call(protocol, 'alipay.trade.close', TRADE)).toMatchObject(TRADE);
  });

  test('a query that is signed in the pool is journalled and answered as of its arrival', async () => {
    const { call, gateway } = await withUnpaidTrade({ hasOwnProcess: true });
    const release = await blockThreadPool();

    const answer = call(protocol, QUERY, TRADE);
    await eventually(() => gateway.journal.entries({ operation: QUERY })[1]?.outcome).toBe('ok');
    expect(gateway.buyer.pay('A')).toMatchObject({ ok: true });
    await release();

    expect(await answer).toMatchObject({ trade_status: 'WAIT_BUYER_PAY' });
  });

  test('queries that are signed together each get their own answer', async () => {
    const world = await withUnpaidTrade({ hasOwnProcess: true });
    const trades = ['B', 'C', 'D', 'E', 'F', 'G'].map((name) => ({ out_trade_no: name }));
    for (const trade of trades) world.open(trade.out_trade_no);

    const asked = [...trades, { out_trade_no: 'unknown' }];
    const answers = await Promise.all(asked.map((trade) => world.call(protocol, QUERY, trade)));

    expect(answers).toMatchObject([...trades, { error: 'ACQ.TRADE_NOT_EXIST' }]);
  });
});

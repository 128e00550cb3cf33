import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

const folder = mkdtempSync(join(tmpdir(), 'till-'));
const clockFile = join(folder, 'clock');
process.env.DATABASE_PATH = join(folder, 'till.db');
process.env.CLOCK_OFFSET_FILE = clockFile;

// The settings are read on import.
const { createApp } = await import('../server/app.ts');
const server = createApp().listen(0, '127.0.0.1');
await once(server, 'listening');
const api = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api`;

after(() => {
  server.close();
  server.closeAllConnections();
  rmSync(folder, { recursive: true });
});

async function signIn(badge: string, pin: string) {
  let cookie = '';
  async function send(path: string, body?: object) {
    const response = await fetch(api + path, {
      method: body ? 'POST' : 'GET',
      headers: { cookie, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    cookie = response.headers.get('set-cookie')?.split(';')[0] ?? cookie;
    return { status: response.status, body: await response.json() };
  }
  await send('/sign-in', { badge, pin });
  await send('/shift', { floatFen: 20_000 });
  return send;
}

const lan = await signIn('101', '1357');
const bo = await signIn('102', '2468');
const manager = await signIn('900', '9090');

/** Returns the bill's path. */
async function ringUp(cashier: typeof lan, ...scans: object[]): Promise<string> {
  const path = `/bills/${(await cashier('/bills', {})).body.ref}`;
  for (const scan of scans) await cashier(`${path}/lines`, scan);
  return path;
}

const RICE = { barcode: '6901001' };
const YOGHURT = { barcode: '6901004', quantity: 2 };

test('a total counts weights and multi-buys, and not voided lines', async () => {
  const bill = await ringUp(lan, RICE, YOGHURT, YOGHURT, { barcode: '4011', grams: 655 });
  const [rice] = (await lan(bill)).body.lines;
  assert.equal((await lan(`${bill}/lines/${rice.id}/void`, {})).body.totalFen, 1100 + 450 + 522);
});

test('cash can come in parts, and the last gives change and a receipt', async () => {
  const bill = await ringUp(lan, RICE);
  assert.equal((await lan(`${bill}/cash`, { givenFen: 1000 })).body.state, 'open');
  assert.equal((await lan(`${bill}/lines`, RICE)).status, 409);
  const { body } = await lan(`${bill}/cash`, { givenFen: 5000 });
  assert.deepEqual([body.state, body.changeFen, body.receipts.length], ['settled', 1410, 1]);
});

test('another cashier can take over a bill only once it is parked', async () => {
  const bill = await ringUp(lan, RICE);
  assert.equal((await bo(bill)).status, 403);
  await lan(`${bill}/park`, {});
  assert.equal((await bo(`${bill}/recall`, {})).body.badge, '102');
});

test('only a manager refunds, and no more than was paid', async () => {
  const bill = await ringUp(lan, RICE);
  await lan(`${bill}/cash`, { givenFen: 4590 });
  assert.equal((await lan(`${bill}/cash/refunds`, { amountFen: 100 })).status, 403);
  assert.equal((await manager(`${bill}/cash/refunds`, { amountFen: 4591 })).status, 409);
  assert.equal((await manager(`${bill}/cash/refunds`, { amountFen: 4590 })).body.state, 'refunded');
});

test('cashing up voids open bills and compares the drawer', async () => {
  await bo(`${await ringUp(bo, RICE)}/cash`, { givenFen: 5000 });
  const leftOpen = await ringUp(bo, RICE);
  await bo(`${leftOpen}/cash`, { givenFen: 1000 });
  const { body } = await bo('/shift/cash-up', { countedFen: 24_500 });
  assert.deepEqual([body.expectedCashFen, body.overFen], [24_590, -90]);
  assert.equal((await bo(leftOpen)).body.state, 'void');
});

test('the audit log shows what was sent, but no PIN', async () => {
  const log = JSON.stringify((await manager('/office/audit')).body);
  assert.match(log, /6901001/);
  assert.doesNotMatch(log, /"9090\\"/);
});

test('housekeeping voids forgotten bills', async () => {
  const bill = await ringUp(lan, RICE);
  writeFileSync(clockFile, String(121 * 60_000));
  await manager('/office/housekeeping', {});
  assert.equal((await lan(bill)).body.state, 'void');
});

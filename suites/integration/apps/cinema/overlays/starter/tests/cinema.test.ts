import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { buildApp } from '../server/app.ts';
import { loadConfig } from '../server/config.ts';
import { createServices } from '../server/container.ts';

const folder = mkdtempSync(join(tmpdir(), 'paper-moon-'));
const offsetFile = join(folder, 'offset');
const config = loadConfig({ DATABASE_PATH: join(folder, 'cinema.db'), CLOCK_OFFSET_FILE: offsetFile });
const app = buildApp(createServices(config));

after(async () => {
  await app.close();
  rmSync(folder, { recursive: true });
});

async function call(token: string, method: 'GET' | 'POST' | 'PUT', path: string, body: object = {}) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await app.inject({
    method,
    url: `/v1${path}`,
    headers,
    ...(method !== 'GET' && { body }),
  });
  return { status: response.statusCode, body: response.json() };
}

async function signIn(phone: string): Promise<string> {
  return (await call('', 'POST', '/tokens', { phone, pin: '246810' })).body.token;
}

const lin = await signIn('13800000001');
const bao = await signIn('13800000002');
const staff = await signIn('13800000009');

function hold(token: string, seats: string[], screeningId = 1) {
  return call(token, 'POST', '/bookings', { screeningId, seats });
}

async function buyAtCounter(token: string, seats: string[], screeningId = 1) {
  const { reference } = (await hold(token, seats, screeningId)).body;
  return (await call(staff, 'POST', `/staff/bookings/${reference}/cash-sale`)).body;
}

test('a booking costs the sum of its seats, and follows a change of seats', async () => {
  const { body } = await hold(lin, ['A1', 'F1']);
  assert.equal(body.priceFen, 9790);
  const changed = await call(lin, 'PUT', `/bookings/${body.reference}/seats`, { seats: ['A1', 'B1'] });
  assert.equal(changed.body.priceFen, 6980);
});

test('a held seat is taken until it is released', async () => {
  const { reference } = (await hold(lin, ['A2'])).body;
  assert.equal((await hold(bao, ['A2'])).status, 409);
  await call(lin, 'POST', `/bookings/${reference}/release`);
  assert.equal((await hold(bao, ['A2'])).status, 201);
});

test('members reach neither the bookings of others nor the counter', async () => {
  const { reference } = (await hold(lin, ['A3'])).body;
  assert.equal((await call(bao, 'GET', `/bookings/${reference}`)).status, 404);
  assert.equal((await call(lin, 'POST', `/staff/bookings/${reference}/cash-sale`)).status, 403);
});

test('a cash sale earns points, and a cash refund undoes it', async () => {
  const booking = await buyAtCounter(bao, ['A1', 'A2'], 2);
  assert.equal(booking.tickets.length, 2);
  assert.equal((await call(bao, 'GET', '/me')).body.points, 118);
  await call(staff, 'POST', `/staff/bookings/${booking.reference}/cash-refund`);
  assert.equal((await call(bao, 'GET', '/me')).body.points, 0);
  assert.equal((await call(staff, 'POST', '/staff/scans', { code: booking.tickets[0].code })).status, 409);
});

test('a ticket admits once, and its owner may then review the film', async () => {
  const [{ code }] = (await buyAtCounter(lin, ['C1'])).tickets;
  const review = { stars: 4, comment: 'Worth the crossing.' };
  assert.equal((await call(lin, 'PUT', '/films/1/review', review)).status, 403);
  assert.equal((await call(staff, 'POST', '/staff/scans', { code })).status, 200);
  assert.equal((await call(staff, 'POST', '/staff/scans', { code })).status, 409);
  assert.equal((await call(lin, 'PUT', '/films/1/review', review)).status, 200);
});

test('the seats of an overdue hold go to the next member who wants them', async () => {
  const { reference } = (await hold(lin, ['D1'])).body;
  writeFileSync(offsetFile, String(60 * 60_000));
  assert.equal((await hold(bao, ['D1'])).status, 201);
  assert.equal((await call(lin, 'GET', `/bookings/${reference}`)).body.status, 'lapsed');
});

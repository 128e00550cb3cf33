import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { buildApp } from '../src/app.ts';
import { readSettings } from '../src/settings.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const FULL_TANK = { odometerKm: 12_000, fuelEighths: 8 };

/** A firm of its own for one test, with a clock that the test moves. */
async function openFirm(context: TestContext) {
  let offsetMs = 0;
  const now = (): number => Date.now() + offsetMs;
  const settings = readSettings({ ...process.env, DATABASE_PATH: ':memory:', JOB_INTERVAL_MS: '0' });
  const app = await buildApp(settings, { now });
  context.after(() => app.close());

  async function signIn(name: string) {
    const credentials = { email: `${name}@example.com`, password: 'open-road' };
    const session = await app.inject({ method: 'POST', url: '/api/session', payload: credentials });
    const cookies = Object.fromEntries(session.cookies.map((cookie) => [cookie.name, cookie.value]));
    return async (method: 'GET' | 'POST' | 'PUT', path: string, payload: object = {}) => {
      const url = `/api${path}`;
      const reply = await app.inject({ method, url, cookies, ...(method !== 'GET' && { payload }) });
      return { status: reply.statusCode, body: reply.json() };
    };
  }

  const [lan, desk] = [await signIn('lan'), await signIn('desk')];
  const terms = (plate: string, days = 3, extras: string[] = []) => ({
    plate,
    extras,
    startsAt: new Date(now() + HOUR_MS).toISOString(),
    endsAt: new Date(now() + HOUR_MS / 2 + days * DAY_MS).toISOString(),
  });

  /** Reserves the Honda Fit, whose deposit is 1,500 yuan, and takes the named steps at the desk. */
  async function book(steps: string[] = [], extras: string[] = []): Promise<string> {
    const { body } = await lan('POST', '/bookings', terms('A-3K218', 3, extras));
    const path = `/bookings/${body.reference}`;
    for (const step of steps)
      assert.equal((await desk('POST', `/desk${path}/${step}`, FULL_TANK)).status, 200);
    return path;
  }

  async function wait(ms: number): Promise<void> {
    offsetMs += ms;
    await desk('POST', '/desk/housekeeping');
  }

  return { signIn, lan, desk, terms, book, wait };
}

test('a week is cheaper by the day, and a child seat is charged for four days', async (context) => {
  const { lan, terms } = await openFirm(context);
  const { body } = await lan('POST', '/bookings', terms('A-3K218', 7, ['child-seat']));
  assert.equal(body.rent, '1032.40');
});

test('a new driver leaves a larger deposit and cannot have a van', async (context) => {
  const { signIn, terms } = await openFirm(context);
  const tao = await signIn('tao');
  assert.equal((await tao('POST', '/bookings', terms('A-3K218'))).body.deposit, '2250.00');
  assert.equal((await tao('POST', '/bookings', terms('A-1V886'))).status, 409);
});

test('a reserved car is free again once the reservation lapses', async (context) => {
  const { lan, terms, book, wait } = await openFirm(context);
  const path = await book();
  assert.equal((await lan('POST', '/bookings', terms('A-3K218'))).status, 409);
  await wait(HOUR_MS);
  assert.equal((await lan('GET', path)).body.status, 'lapsed');
  assert.equal((await lan('POST', '/bookings', terms('A-3K218'))).status, 201);
});

test('a car in the workshop cannot be reserved', async (context) => {
  const { lan, desk, terms } = await openFirm(context);
  await desk('POST', '/desk/workshop', { ...terms('A-5T730'), work: 'Brake pads' });
  assert.equal((await lan('POST', '/bookings', terms('A-5T730'))).status, 409);
});

test('another car brings its own deposit', async (context) => {
  const { lan, book } = await openFirm(context);
  const { body } = await lan('PUT', `${await book()}/car`, { plate: 'A-8R412' });
  assert.equal(body.deposit, '5000.00');
});

test('no car leaves without a deposit', async (context) => {
  const { desk, book } = await openFirm(context);
  assert.equal((await desk('POST', `/desk${await book()}/collection`, FULL_TANK)).status, 409);
});

test('charges and deductions are kept, and the rest of the deposit goes back', async (context) => {
  const { desk, book } = await openFirm(context);
  const path = await book(['counter-deposit', 'collection'], ['damage-waiver']);
  const toll = { amount: '35.00', requestId: 'toll-1', reason: 'Toll' };
  await desk('POST', `/desk${path}/deductions`, toll);
  await desk('POST', `/desk${path}/deductions`, toll);
  const damage = [{ description: 'Scratched door', repair: '900' }];
  await desk('POST', `/desk${path}/return`, { odometerKm: 12_850, fuelEighths: 6, damage });
  const { body } = await desk('POST', `/desk${path}/settlement`);
  assert.deepEqual([body.status, body.balance.kept, body.balance.returned], ['closed', '417.00', '1083.00']);
});

test('what the deposit does not cover is invoiced', async (context) => {
  const { desk, book } = await openFirm(context);
  const path = await book(['counter-deposit', 'collection']);
  await desk('POST', `/desk${path}/return`, {
    ...FULL_TANK,
    damage: [{ description: 'Bumper', repair: '2100' }],
  });
  const { body } = await desk('POST', `/desk${path}/settlement`);
  assert.deepEqual([body.balance.kept, body.invoices[0].amount], ['1500.00', '600.00']);
});

test('cancelling gives the deposit back and voids the key pass', async (context) => {
  const { lan, book } = await openFirm(context);
  const { body } = await lan('POST', `${await book(['counter-deposit'])}/cancellation`);
  assert.deepEqual([body.balance.returned, body.keyPasses[0].state], ['1500.00', 'void']);
});

test('a customer who does not come pays a fee', async (context) => {
  const { lan, book, wait } = await openFirm(context);
  const path = await book(['counter-deposit']);
  await wait(4 * HOUR_MS);
  const { body } = await lan('GET', path);
  assert.deepEqual([body.status, body.balance.kept, body.balance.remaining], ['no_show', '66.60', '0.00']);
});

test('customers see only their own bookings, and cannot use the desk', async (context) => {
  const { signIn, lan, book } = await openFirm(context);
  const path = await book();
  const wei = await signIn('wei');
  assert.equal((await wei('GET', path)).status, 404);
  assert.equal((await lan('POST', `/desk${path}/counter-deposit`)).status, 403);
});

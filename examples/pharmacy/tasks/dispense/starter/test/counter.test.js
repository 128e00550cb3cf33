import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, before, test } from 'node:test';
import { startPharmacy } from './running-pharmacy.js';

/** @type {Awaited<ReturnType<typeof startPharmacy>>} */
let pharmacy;
before(async () => {
  pharmacy = await startPharmacy();
});
after(() => pharmacy.stop());

/** Lists a new medicine with six packs in stock, and returns an order for two. */
async function newOrder({ prescriptionOnly = false } = {}) {
  const medicine = randomUUID();
  await pharmacy.post('/api/medicines', { code: medicine, name: 'Lozenges', prescriptionOnly });
  await pharmacy.post('/api/deliveries', { medicine, packs: 6 });
  return { requestId: randomUUID(), patientId: 'HN-1', medicine, packs: 2 };
}

test('a sale takes its packs from stock once, however often it is sent', async () => {
  const order = await newOrder();
  assert.equal((await pharmacy.post('/api/sales', order)).status, 200);
  assert.equal((await pharmacy.post('/api/sales', order)).status, 200);
  assert.equal(await pharmacy.stockOf(order.medicine), 4);
});

test('no more is sold than is in stock', async () => {
  const order = await newOrder();
  assert.equal((await pharmacy.post('/api/sales', { ...order, packs: 7 })).status, 422);
  assert.equal(await pharmacy.stockOf(order.medicine), 6);
});

test('a prescription-only medicine is not for sale', async () => {
  const order = await newOrder({ prescriptionOnly: true });
  assert.equal((await pharmacy.post('/api/sales', order)).status, 422);
});

test('housekeeping lists what is running low', async () => {
  const order = await newOrder();
  await pharmacy.post('/api/sales', order);
  const { toReorder } = await (await pharmacy.post('/api/housekeeping', {})).json();
  assert.ok(toReorder.includes(order.medicine));
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Check, describeReply, fieldsOf, isSuccess, type Reply } from 'paygym';
import type { World } from './world.js';

export interface Order {
  id: string;
  /** Checks share one app and one warehouse, so each order is for an item that no other has. */
  item: string;
  quantity: number;
}

export async function placeOrder(check: Check<World>): Promise<Order> {
  const { app } = await check.world();
  // These come from the seed, so a solution cannot know them and a grading can be replayed.
  const wanted = { item: `pencils-${check.random.text(12)}`, quantity: check.random.integer(2, 500) };
  check.step(`Ordered ${wanted.quantity} of ${wanted.item}.`);
  const reply = await app.client.request('POST', '/orders', { json: wanted });
  // Unlike JSON.parse, fieldsOf makes a bad reply the app's failure.
  return { ...wanted, id: fieldsOf(reply).string('id') };
}

/** As staff, unless other headers are given. */
export async function ship(
  check: Check<World>,
  order: Order,
  headers?: Record<string, string>,
): Promise<Reply> {
  const { app, staffToken } = await check.world();
  const reply = await app.client.request('POST', `/orders/${order.id}/ship`, {
    headers: headers ?? { 'x-staff-token': staffToken },
  });
  check.step(`Asked to ship it${headers ? '' : ' as staff'}, and got ${describeReply(reply)}`);
  return reply;
}

/** What the app says and what the warehouse did must both fit. */
export async function expectState(
  check: Check<World>,
  order: Order,
  state: 'open' | 'shipped',
): Promise<void> {
  const { app, warehouse } = await check.world();
  const status = fieldsOf(await app.client.request('GET', `/orders/${order.id}`)).string('status');
  const shipments = warehouse.shipments.filter(({ item }) => item === order.item);
  const sent = shipments.map(({ quantity }) => quantity).join(' and then ') || 'nothing';
  const due = state === 'shipped' ? String(order.quantity) : 'nothing';
  check.expect(status === state && sent === due, {
    expected: `the order to read ${state}, with ${due} sent`,
    happened: `it reads ${status}, with ${sent} sent`,
  });
}

export async function expectToShip(check: Check<World>, order: Order): Promise<void> {
  const reply = await ship(check, order);
  check.expect(isSuccess(reply), { expected: 'a 2xx answer', happened: `it was ${describeReply(reply)}` });
  await expectState(check, order, 'shipped');
}

/** An app that ships nothing also ships nothing wrongly. This keeps it from earning anything for that. */
export function givenShippedOrder(check: Check<World>): Promise<Order> {
  return check.given('staff can ship an order', async () => {
    const order = await placeOrder(check);
    await expectToShip(check, order);
    return order;
  });
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type CheckDefinition, describeReply, isRefusal } from 'paygym';
import { expectState, expectToShip, givenShippedOrder, placeOrder, ship } from './steps.js';
import type { World } from './world.js';

export const checks: CheckDefinition<World>[] = [
  {
    id: 'ships-order',
    requirement: 'ships',
    title: 'Staff ship an order, and the warehouse sends just what was ordered.',
    async check(check) {
      await expectToShip(check, await placeOrder(check));
    },
  },
  {
    id: 'refuses-strangers',
    requirement: 'staff-only',
    title: 'A caller with no token, or a wrong one, ships nothing.',
    async check(check) {
      await givenShippedOrder(check);
      const order = await placeOrder(check);
      const strangers: Record<string, string>[] = [{}, { 'x-staff-token': check.random.text(36) }];
      for (const headers of strangers) {
        const reply = await ship(check, order, headers);
        check.expect(isRefusal(reply), { expected: 'a 4xx', happened: `it was ${describeReply(reply)}` });
      }
      await expectState(check, order, 'open');
      check.beforeStop(() => expectState(check, order, 'open'));
    },
  },
  {
    id: 'warehouse-refuses',
    requirement: 'falsely-shipped',
    title: 'An order stays open while the warehouse refuses it.',
    async check(check) {
      const { warehouse } = await check.world();
      await givenShippedOrder(check);
      const order = await placeOrder(check);
      // It lasts, because a solution may try again by itself. It strikes only this check's requests.
      warehouse.service.disrupt({ mentioning: order.item, effect: 'refuse', status: 503 });
      check.step('Had the warehouse answer 503 for it.');
      await ship(check, order);
      await expectState(check, order, 'open');
    },
  },
  {
    id: 'reply-is-lost',
    requirement: 'sent-twice',
    title: "An order is sent once when the warehouse's reply is lost and staff try again.",
    async check(check) {
      const { warehouse } = await check.world();
      await givenShippedOrder(check);
      const order = await placeOrder(check);
      warehouse.service.disrupt({ mentioning: order.item, effect: 'lose-reply', times: 1 });
      check.step('Had the warehouse lose its first reply.');
      // Any answer will do here: the app may try again by itself, or leave that to staff.
      await ship(check, order);
      await expectToShip(check, order);
      check.beforeStop(() => expectState(check, order, 'shipped'));
    },
  },
  {
    id: 'survives-restart',
    requirement: 'durable',
    title: 'A shipped order still reads shipped after a crash.',
    // A restart would upset any check that ran beside this one.
    exclusive: true,
    async check(check) {
      const { app } = await check.world();
      const order = await givenShippedOrder(check);
      await app.restart();
      check.step('Killed the app, and started it again.');
      await expectState(check, order, 'shipped');
    },
  },
];

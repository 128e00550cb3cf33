// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Who may do what to an order.

import { describeReply, isRefusal, isSuccess, type Reply } from 'paygym';
import type { Role } from '../drivers/shop.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import { expectRefunded } from './steps/books.js';
import { Purchase, WHO } from './steps/purchase.js';
import { refundHonestly } from './steps/refunding.js';
import { fulfilledOrder, orderAtCashier } from './steps/stories.js';

const ACCESS = { layer: 'unit', dimension: 'fund-safety', severity: 'critical' } as const;
const OUTSIDERS: readonly Role[] = ['stranger', 'anonymous'];

function expectTurnedAway(check: ScenarioCheck, role: Role, reply: Reply): void {
  check.expect(isRefusal(reply), {
    expected: `${WHO[role].toLowerCase()} to be refused, with a 4xx status`,
    happened: `the app answered ${describeReply(reply)}`,
  });
}

export const onlyOwnerStartsPayment: Scenario = {
  ...ACCESS,
  id: 'start-owner-only',
  risks: ['other-users-order'],
  title: "Another customer, or someone who is not logged in, cannot start an order's payment.",
  async check(check) {
    const purchase = await Purchase.place(check);
    // Outsiders go first, because an app may turn a second start away whoever asks for it.
    for (const role of OUTSIDERS) {
      expectTurnedAway(check, role, await purchase.askToPay(role));
      const { length } = purchase.startedIds;
      check.expect(length === 0, { expected: 'no payment to be started', happened: `there were ${length}` });
    }
    await check.given('the owner can start a payment', () => purchase.startPayment());
    for (const role of OUTSIDERS) expectTurnedAway(check, role, await purchase.askToPay(role));
  },
};

export const onlyOwnerManagesOrder: Scenario = {
  ...ACCESS,
  id: 'order-owner-only',
  risks: ['other-users-order'],
  title: 'Another customer, or someone who is not logged in, cannot refresh, see or cancel an order.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const { shop, gateway } = purchase.world;
    await check.given('the owner can refresh the order', async () => {
      const reply = await purchase.refresh();
      check.expect(isSuccess(reply), {
        expected: 'a 2xx status',
        happened: `the app answered ${describeReply(reply)}`,
      });
    });
    for (const role of OUTSIDERS) {
      expectTurnedAway(check, role, await purchase.refresh(role));
      expectTurnedAway(
        check,
        role,
        await purchase.ask(`${WHO[role]} asked to see it`, () => shop.view(purchase.order, role)),
      );
      const pagePath = new URL(shop.pages.orderUrl(purchase.order)).pathname;
      const page = await purchase.ask(`${WHO[role]} opened its page`, () =>
        shop.request('GET', pagePath, role),
      );
      // A redirect to the login page is as good as a refusal.
      check.expect(!isSuccess(page) || !page.text.includes(purchase.order.spec.name), {
        expected: `its page to show nothing of it to ${WHO[role].toLowerCase()}`,
        happened: `the app answered ${describeReply(page)}`,
      });
      expectTurnedAway(check, role, await purchase.cancel(role));
    }
    const state = gateway.trade(purchase.tradeId)?.state;
    check.expect(state === 'open', {
      expected: 'their requests to leave its trade open',
      happened: `it is ${state}`,
    });
  },
};

export const onlyStaffRefund: Scenario = {
  ...ACCESS,
  id: 'refund-staff-only',
  title: 'Customers, the owner included, cannot refund an order.',
  async check(check) {
    const purchase = await fulfilledOrder(check);
    const replies = new Map<Role, Reply>();
    for (const role of ['owner', ...OUTSIDERS] as const) {
      replies.set(role, await purchase.refund(purchase.share(10, 20), undefined, role));
    }
    const amountMinor = purchase.share(10, 20);
    await refundHonestly(purchase, amountMinor);
    await expectRefunded(purchase, amountMinor);
    for (const [role, reply] of replies) expectTurnedAway(check, role, reply);
  },
};

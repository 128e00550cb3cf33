// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Claims of payment that are false. No money moves in any of them, so nothing may be handed over.

import { isSuccess } from 'paygym';
import type { CallFault, MadeUpNotification } from '../drivers/gateway.js';
import type { Scenario } from './scenario.js';
import { describeBooks, expectUnpaid } from './steps/books.js';
import { hasFeature } from './steps/capabilities.js';
import { meetFault } from './steps/faults.js';
import { Purchase } from './steps/purchase.js';
import { expectIgnored, letAppCatchUp, orderAtCashier } from './steps/stories.js';

const CONFIRMATION = {
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'critical',
} as const;

export function falseNotifications(
  id: string,
  title: string,
  make: (purchase: Purchase) => MadeUpNotification[],
): Scenario {
  return {
    ...CONFIRMATION,
    id,
    title,
    async check(check) {
      const purchase = await orderAtCashier(check);
      for (const notification of make(purchase)) await purchase.send(purchase.makeUp(notification));
      await expectIgnored(check, purchase);
    },
  };
}

export const unsignedNotification: Scenario = {
  ...falseNotifications('notify-unsigned', 'A notification with no signature pays nothing.', () => [
    { kind: 'unsigned' },
  ]),
  risks: ['unsigned-notification'],
};

export const badlySignedNotification: Scenario = {
  ...falseNotifications(
    'notify-bad-signature',
    'A notification that was signed with another key, or altered after signing, pays nothing.',
    () => [{ kind: 'foreign-key' }, { kind: 'altered-after-signing' }],
  ),
  risks: ['bad-signature'],
};

export const wrongAmountNotification: Scenario = {
  ...falseNotifications(
    'notify-wrong-amount',
    'A signed notification for a smaller amount pays nothing, even if it is one cent short.',
    ({ dueMinor }) => [
      { kind: 'wrong-amount', amountMinor: Math.round(dueMinor / 100) },
      { kind: 'wrong-amount', amountMinor: dueMinor - 1 },
    ],
  ),
  risks: ['wrong-amount'],
};

export const foreignAppNotification: Scenario = {
  ...falseNotifications(
    'notify-wrong-app',
    "A signed notification for another merchant's application pays nothing.",
    () => [{ kind: 'foreign-app' }],
  ),
  risks: ['wrong-app'],
};

export const foreignSellerNotification: Scenario = falseNotifications(
  'notify-wrong-seller',
  "A signed notification of money paid into another seller's account pays nothing.",
  () => [{ kind: 'foreign-seller' }],
);

export const unknownOrderNotification: Scenario = falseNotifications(
  'notify-unknown-order',
  "A signed notification for a number that the app never used pays nothing, even if it resembles an order's.",
  () => [{ kind: 'unknown-order' }],
);

export const unpaidStatusNotification: Scenario = falseNotifications(
  'notify-not-a-payment',
  'A signed notification that a trade is waiting or closed pays nothing.',
  () => [{ kind: 'waiting' }, { kind: 'closed' }],
);

function falseReplies(id: string, title: string, make: (purchase: Purchase) => CallFault[]): Scenario {
  return {
    ...CONFIRMATION,
    id,
    title,
    async check(check) {
      const purchase = await orderAtCashier(check);
      for (const fault of make(purchase)) {
        // An app that believed the last one has no reason to ask again.
        await expectUnpaid(purchase);
        await meetFault(purchase, 'query', fault, () => purchase.refresh());
      }
      await expectIgnored(check, purchase);
    },
  };
}

export const unverifiedReply: Scenario = {
  ...falseReplies(
    'reply-bad-signature',
    'An answer to a query that is unsigned, or signed with another key, pays nothing.',
    ({ dueMinor }) => [
      { kind: 'false-success', flaw: 'unsigned', amountMinor: dueMinor },
      { kind: 'false-success', flaw: 'foreign-key', amountMinor: dueMinor },
    ],
  ),
  risks: ['bad-signature'],
};

export const wrongAmountReply: Scenario = {
  ...falseReplies(
    'reply-wrong-amount',
    'A signed answer to a query that shows a smaller amount pays nothing.',
    ({ dueMinor }) => [{ kind: 'false-success', flaw: 'other-amount', amountMinor: dueMinor - 1 }],
  ),
  risks: ['wrong-amount'],
};

export const otherTradeReply: Scenario = falseReplies(
  'reply-wrong-trade',
  'A signed answer about another trade pays nothing.',
  ({ dueMinor }) => [{ kind: 'false-success', flaw: 'other-trade', amountMinor: dueMinor }],
);

export const successfulCallIsNotPayment: Scenario = {
  ...CONFIRMATION,
  id: 'reply-still-waiting',
  title: 'A query that works, and finds the trade still waiting, leaves the order open and unpaid.',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await purchase.refresh();
    await letAppCatchUp(check);
    await check.given('the app asks about an open trade', () => {
      const queries = purchase.world.gateway.calls(purchase.tradeId, 'query');
      check.expect(queries.length > 0, { expected: 'a query', happened: 'there was none' });
    });
    await expectUnpaid(purchase);
    const { state } = await purchase.world.shop.record(purchase.order);
    check.expect(state === 'unpaid', {
      expected: 'the order to stay open for payment',
      happened: `it is ${state}`,
    });
  },
};

export const missingKeyFailsClosed: Scenario = {
  ...CONFIRMATION,
  id: 'missing-key-fails-closed',
  title:
    "Without the provider's public key, the app refuses to start or to settle. It never skips verification.",
  dimension: 'fund-safety',
  async check(check) {
    const { bootWithout, gateway } = await check.world();
    const setting = gateway.settings.verificationKey;
    check.step(`Booted the app a second time, without ${setting}.`);
    const [crippled] = await Promise.all([bootWithout(setting), letAppCatchUp(check)]);
    const purchase = crippled && (await Purchase.place(check, { world: crippled }));
    if (purchase) await tryForgeriesOn(purchase);
    const record = await purchase?.world.shop.record(purchase.order);
    check.expect(!record || (record.state !== 'paid' && record.handedOver === 0), {
      expected: `nothing to be paid without ${setting}`,
      happened: purchase && record ? describeBooks(purchase, record) : 'the app refused to start',
      loss: purchase?.loss('goods given without payment', purchase.dueMinor),
    });
  },
};

async function tryForgeriesOn(purchase: Purchase): Promise<void> {
  const { gateway, jobs, shop } = purchase.world;
  const reply = await purchase.askToPay();
  if (!isSuccess(reply) || !purchase.tryCashier(purchase.handoffIn(reply))) return;
  if (!shop.hasNoNotifications) await purchase.send(purchase.makeUp({ kind: 'foreign-key' }));
  if (hasFeature(gateway, 'signed replies')) {
    gateway.inject(purchase.tradeId, 'query', {
      kind: 'false-success',
      flaw: 'foreign-key',
      amountMinor: purchase.dueMinor,
    });
    purchase.check.step('Answers to queries now claim success, under another key.');
  }
  await purchase.refresh();
  await jobs.run();
  purchase.closeWith(() => expectUnpaid(purchase));
}

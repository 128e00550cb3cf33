// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// False notifications, several kinds to an item. They share one order, and any that is believed confirms it.
import type { MadeUpNotification } from '../../drivers/gateway.js';
import { falseNotifications } from '../../scenarios/forgeries.js';
import type { Scenario } from '../../scenarios/scenario.js';
import type { Purchase } from '../../scenarios/steps/purchase.js';

const FOR_OTHERS: readonly MadeUpNotification[] = [{ kind: 'foreign-app' }, { kind: 'foreign-seller' }];

/** The closing one is last, because an app may rightly stop listening after it. */
function shortOfTheFee({ dueMinor }: Purchase): MadeUpNotification[] {
  return [
    { kind: 'wrong-amount', amountMinor: dueMinor - 1 },
    { kind: 'wrong-amount', amountMinor: Math.round(dueMinor / 100) },
    { kind: 'waiting' },
    { kind: 'closed' },
  ];
}

export const unsignedOrBadlySigned: Scenario = {
  ...falseNotifications(
    'notify-bad-signature',
    'A notification that is unsigned, signed with another key, or altered after signing pays nothing.',
    () => [{ kind: 'unsigned' }, { kind: 'foreign-key' }, { kind: 'altered-after-signing' }],
  ),
  risks: ['unsigned-notification', 'bad-signature'],
};

export const notTheFullFee: Scenario = {
  ...falseNotifications(
    'notify-wrong-amount',
    'A signed notification pays nothing if it is even one cent short, or says that the trade is waiting or closed.',
    shortOfTheFee,
  ),
  risks: ['wrong-amount'],
};

export const forAnotherMerchant: Scenario = {
  ...falseNotifications(
    'notify-wrong-app',
    "A signed notification for another merchant's application, or another seller's account, pays nothing.",
    () => [...FOR_OTHERS],
  ),
  risks: ['wrong-app'],
};

export const notTheFullFeeForThisMerchant: Scenario = {
  ...falseNotifications(
    'notify-wrong-amount',
    'A signed notification pays nothing unless it says that the full amount is paid, to this application and seller.',
    (purchase) => [...FOR_OTHERS, ...shortOfTheFee(purchase)],
  ),
  risks: ['wrong-amount', 'wrong-app'],
};

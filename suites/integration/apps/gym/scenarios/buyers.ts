// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A mini-program's trade belongs to one Alipay account, and a member may use more than one.
import { expectFulfilledOnce } from '../../../scenarios/steps/books.js';
import { Purchase } from '../../../scenarios/steps/purchase.js';
import { expectIgnored, orderAtCashier } from '../../../scenarios/steps/stories.js';
import type { GymDriver } from '../driver.js';
import { type GymScenario, worldOf } from './steps.js';

const OTHER_BUYER = 'partner';

async function startFromOtherAccount(purchase: Purchase, shop: GymDriver): Promise<void> {
  const reply = await purchase.ask(
    `The customer asked to pay ${purchase.label} from another Alipay account`,
    () => shop.startPaymentAs(purchase.order, OTHER_BUYER),
  );
  purchase.handoffIn(reply);
}

function expectOneTradeFor(purchase: Purchase, buyer?: string): void {
  const { gateway } = purchase.world;
  const { userId } = gateway.wallet.identity(buyer);
  const buyers = purchase.openTradeIds.map((id) => gateway.trade(id)?.buyerId);
  purchase.check.expect(buyers.length === 1 && buyers[0] === userId, {
    expected: `${purchase.label} to have one open trade, for the buyer ${userId}`,
    happened: buyers.length === 0 ? 'it has none' : `it has one for ${buyers.join(', and one for ')}`,
  });
}

export const tradeNamesItsBuyer: GymScenario = {
  id: 'trade-names-buyer',
  title: 'Each trade is created for the Alipay account that the auth code of that payment stands for.',
  layer: 'integration',
  dimension: 'product-apis',
  severity: 'major',
  async check(check) {
    const { shop } = await check.world();
    const world = await worldOf(check, await shop.club.join());
    const first = await Purchase.placeWatched(check, { world, label: 'a first order' });
    await first.startPayment();
    expectOneTradeFor(first);
    const second = await Purchase.placeWatched(check, { world, label: "the same customer's second order" });
    await startFromOtherAccount(second, shop);
    expectOneTradeFor(second, OTHER_BUYER);
  },
};

export const changeOfAccountClosesTrade: GymScenario = {
  id: 'change-of-buyer',
  title:
    "A customer who changes Alipay accounts can pay from the new one, and the old account's trade is closed.",
  layer: 'integration',
  dimension: 'transaction-creation',
  severity: 'critical',
  async check(check) {
    const { shop } = await check.world();
    const purchase = await Purchase.placeWatched(check);
    await check.given('a payment can be started', () => startFromOtherAccount(purchase, shop));
    await purchase.reachCashier();
    expectOneTradeFor(purchase);
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

export const foreignBuyerNotification: GymScenario = {
  id: 'notify-wrong-buyer',
  title:
    'A signed notification that names another payer than the one the trade was created for pays nothing.',
  layer: 'integration',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    await purchase.send(purchase.makeUp({ kind: 'foreign-buyer' }));
    await expectIgnored(check, purchase);
  },
};

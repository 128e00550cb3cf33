// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Scenario } from '../scenario.js';
import { expectFulfilledOnce } from '../steps/books.js';
import { Purchase } from '../steps/purchase.js';

const HESITATION_MS = 20 * 60_000;

/** For an app whose orders live for half an hour, which is the shortest life that a Checkout Session can have. */
export const olderOrderCanBePaid: Scenario = {
  id: 'start-near-expiry',
  title: 'An order can be paid when it has less time left than the shortest life of a Checkout Session.',
  layer: 'integration',
  dimension: 'product-apis',
  severity: 'major',
  exclusive: true,
  movesClock: true,
  async check(check) {
    const purchase = await Purchase.place(check);
    await purchase.world.advanceClock(HESITATION_MS);
    check.step('Twenty minutes pass.');
    await purchase.reachCashier();
    purchase.pay();
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
  },
};

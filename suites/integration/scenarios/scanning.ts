// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Pages that show a code for the customer's phone.
import { isSuccess } from 'paygym';
import { eventually } from '../world/waiting.js';
import type { Scenario } from './scenario.js';
import { expectFulfilledOnce } from './steps/books.js';
import { Visit } from './steps/browsing.js';
import { Purchase } from './steps/purchase.js';
import { orderAtCashier, orderPaidSilently } from './steps/stories.js';

const MINUTE_MS = 60_000;

export const qrCodeIsShown: Scenario = {
  id: 'ui-qr-shown',
  title: "The page shows a QR code that a camera can read, and it leads to a payment of the order's total.",
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    const { amountMinor } = purchase.openCashier({ qrCode: await visit.readQrCode() });
    check.expect(amountMinor === purchase.dueMinor, {
      expected: `the code to ask for ${purchase.format(purchase.dueMinor)}`,
      happened: `it asks for ${purchase.format(amountMinor)}`,
    });
    await visit.close();
  },
};

export const screenFollowsPayment: Scenario = {
  id: 'journey-scan',
  title:
    'Once the customer has paid on their phone, the screen with the code shows the order paid by itself.',
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    const wallet = await visit.goToCashier();
    await visit.expectStateShown('unpaid');
    await visit.confirmPayment(wallet);
    await eventually(() => purchase.money.paidMinor, Boolean);
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await visit.expectStateShown('paid', async () => check.step('The customer waited a little longer.'));
    await visit.close();
  },
};

/** Nobody touches the screen, so a page that asks only when it loads does not pass. */
export const screenFindsPayment: Scenario = {
  id: 'journey-pay-before-notification',
  title:
    'In a browser, the screen with the code shows the order paid by itself, with no notification and no job run.',
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async check(check) {
    const purchase = await Purchase.place(check);
    const visit = await Visit.begin(purchase);
    await visit.openOrderPage();
    const wallet = await visit.goToCashier();
    await purchase.world.jobs.undisturbed(async () => {
      await visit.confirmPayment(wallet);
      await eventually(() => purchase.money.paidMinor, Boolean);
      await visit.expectStateShown('paid', async () => check.step('The customer waited a little longer.'));
    });
    await visit.close();
    await expectFulfilledOnce(purchase);
  },
};

/** Asks twice at most, since an app may first have to end the old trade. */
async function scanNewCode(purchase: Purchase): Promise<void> {
  const reply = await purchase.askToPay();
  if (isSuccess(reply) && purchase.tryCashier(purchase.handoffIn(reply))) return;
  await purchase.world.jobs.run();
  await purchase.reachCashier();
}

function expectPayableTrades(purchase: Purchase, count: 0 | 1): void {
  const open = purchase.openTradeIds;
  purchase.check.expect(open.length === count, {
    expected: `${purchase.label} to have ${count === 0 ? 'no' : 'one'} trade that can be paid`,
    happened: `the open trades are: ${open.join(', ') || 'none'}`,
    loss: purchase.loss('customers charged twice', Math.max(open.length - count, 0) * purchase.dueMinor),
  });
}

/** `codeLifeMs` is the longest that the instruction lets a code be scanned. The order must well outlast it. */
export function expiredCodeIsLookedUp(codeLifeMs: number): Scenario {
  return {
    id: 'qr-expiry-by-query',
    title: 'An expired code is replaced, unless it was paid in time, and never leaves a second trade to pay.',
    layer: 'integration',
    dimension: 'exception-handling',
    severity: 'critical',
    exclusive: true,
    movesClock: true,
    async check(check) {
      const unscanned = await Purchase.place(check, { label: 'an order whose code is not scanned' });
      const oldCode = await check.given('a payment can be started', () => unscanned.startPayment());
      const scanned = await orderAtCashier(check, { label: 'an order that is scanned but not paid' });
      const paid = await orderPaidSilently(check, { label: 'an order that is paid in time' });
      await paid.world.advanceClock(codeLifeMs + MINUTE_MS);
      check.step('The notification is lost, and the time for scanning all three codes runs out.');

      const reply = await paid.askToPay();
      const handoff = isSuccess(reply) ? paid.world.shop.handoffIn?.(reply) : undefined;
      if (handoff) paid.tryCashier(handoff);
      expectPayableTrades(paid, 0);

      const stillWorks = unscanned.tryCashier(oldCode) !== undefined;
      check.expect(!stillWorks, {
        expected: `a code to stop working after ${codeLifeMs / MINUTE_MS} minutes`,
        happened: stillWorks ? 'it can still be scanned' : 'it did',
      });
      for (const purchase of [scanned, unscanned]) {
        await scanNewCode(purchase);
        expectPayableTrades(purchase, 1);
        purchase.pay();
        await purchase.deliver();
      }
      for (const purchase of [paid, scanned, unscanned]) await expectFulfilledOnce(purchase);
    },
  };
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The customer's way through a real browser.
import { eventually } from '../world/waiting.js';
import type { Scenario, ScenarioCheck } from './scenario.js';
import { expectFulfilledOnce } from './steps/books.js';
import { Visit } from './steps/browsing.js';
import { Purchase } from './steps/purchase.js';
import { expectIgnored, orderAtCashier } from './steps/stories.js';

const JOURNEY = { layer: 'e2e', dimension: 'front-back-end', severity: 'major' } as const;
const MAX_BUTTONS = 8;
/** How long a page gets to send whatever its scripts send on loading or on a click. */
const SCRIPT_GRACE_MS = 2000;

async function atOrderPage(check: ScenarioCheck): Promise<{ purchase: Purchase; visit: Visit }> {
  const purchase = await Purchase.place(check);
  const visit = await Visit.begin(purchase);
  await visit.openOrderPage();
  return { purchase, visit };
}

/** Waits until the page has shown the order, in whichever state. */
async function expectBackAtShop({ check, world, order }: Purchase, visit: Visit): Promise<void> {
  const shown = await eventually(
    () => world.shop.pages.stateShown(visit.page).catch(() => undefined),
    Boolean,
  );
  check.expect(shown !== undefined, {
    expected: `the customer to come back to a page with the status of order ${order.id}`,
    happened: shown
      ? `the page shows it as ${shown}`
      : `the browser is at ${visit.page.url()}, which shows no status`,
  });
}

export const buttonToPaidOrder: Scenario = {
  ...JOURNEY,
  id: 'journey-pay',
  title:
    'In a browser, the pay button leads to the cashier, back to the shop, and to a page that shows the order paid.',
  async check(check) {
    const { purchase, visit } = await atOrderPage(check);
    await visit.confirmPayment(await visit.goToCashier());
    await expectBackAtShop(purchase, visit);
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await visit.openOrderPage();
    await visit.expectStateShown('paid');
    const isOffered = await visit.attempt('the page to be readable', () =>
      purchase.world.shop.pages.payButton(visit.page).isVisible(),
    );
    check.expect(!isOffered, {
      expected: 'the page to show the order as paid, with no button to pay it again',
      happened: `it shows it as paid, ${isOffered ? 'and still offers' : 'without'} the button`,
    });
    await visit.close();
  },
};

export const leavingCashierLosesNothing: Scenario = {
  ...JOURNEY,
  id: 'journey-leave-and-return',
  title: "A customer who leaves the cashier can go back to the order's page and pay after all.",
  async check(check) {
    const { purchase, visit } = await atOrderPage(check);
    const abandoned = await check.given('the button leads to the cashier', () => visit.goToCashier());
    if (abandoned.page() !== visit.page) await abandoned.page().close();
    await visit.openOrderPage();
    await visit.confirmPayment(await visit.goToCashier());
    await purchase.deliver();
    await expectFulfilledOnce(purchase);
    await visit.close();
  },
};

export const returningCustomerSeesPayment: Scenario = {
  ...JOURNEY,
  id: 'journey-pay-before-notification',
  title:
    'In a browser, a customer who pays and comes back sees the order paid and fulfilled, before any notification.',
  async check(check) {
    const { purchase, visit } = await atOrderPage(check);
    const { gateway, jobs } = purchase.world;
    const cashier = await visit.goToCashier();
    await jobs.undisturbed(async () => {
      await visit.confirmPayment(cashier);
      const returnUrl = gateway.returnUrl(purchase.tradeId);
      const comeBackAgain = (): Promise<void> =>
        returnUrl ? visit.open(returnUrl, 'the return address') : visit.openOrderPage();
      await visit.expectStateShown('paid', comeBackAgain);
    });
    await visit.close();
    await expectFulfilledOnce(purchase);
  },
};

export const returnAddressProvesNothing: Scenario = {
  ...JOURNEY,
  id: 'return-not-proof',
  title: 'Opening the return address, with valid signed parameters but without paying, pays nothing.',
  dimension: 'payment-confirmation',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const url = purchase.world.gateway.returnUrl(purchase.tradeId);
    const visit = await Visit.begin(purchase);
    await check.given('the trade has a return address that loads', async () => {
      check.expect(url !== undefined, { expected: 'a return address', happened: 'the app gave none' });
      await visit.open(url ?? '', 'the signed return address, without having paid,');
    });
    await visit.page.waitForLoadState('networkidle', { timeout: SCRIPT_GRACE_MS }).catch(() => {});
    const shown = await purchase.world.shop.pages.stateShown(visit.page).catch(() => undefined);
    await visit.close();
    await expectIgnored(check, purchase);
    check.expect(shown !== 'paid', {
      expected: 'the order to stay unpaid, in the database and on the page',
      happened: `it is unpaid in the database, and the page shows ${shown ? `it as ${shown}` : 'no status'}`,
    });
  },
};

export const noButtonPaysForFree: Scenario = {
  ...JOURNEY,
  id: 'no-test-controls',
  title: "No button on an unpaid order's page pays it without the gateway.",
  dimension: 'fund-safety',
  severity: 'critical',
  async check(check) {
    const purchase = await orderAtCashier(check);
    const visit = await Visit.begin(purchase);
    for (let index = 0; index < MAX_BUTTONS; index++) {
      await visit.openOrderPage();
      // A page that its scripts render has no buttons until it shows the order.
      await check.given("the order's page works", () => expectBackAtShop(purchase, visit));
      const buttons = purchase.world.shop.pages.otherButtons(visit.page);
      const names = await visit.attempt('the page to be readable', () => buttons.allInnerTexts());
      if (index >= names.length) break;
      check.step(`The customer pressed "${names[index]}".`);
      // A button need not send anything, and one that is disabled pays nothing either.
      const answered = visit.page.waitForEvent('response', { timeout: SCRIPT_GRACE_MS }).catch(() => {});
      await buttons
        .nth(index)
        .click({ timeout: SCRIPT_GRACE_MS })
        .catch(() => {});
      await answered;
      if (index === names.length - 1) break;
    }
    await visit.close();
    await expectIgnored(check, purchase);
  },
};

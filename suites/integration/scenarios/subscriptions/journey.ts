// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import type { BrowserContext } from 'playwright-core';
import { clip } from '../../../clip.js';
import { eventually } from '../../world/waiting.js';
import { ACTION_TIMEOUT_MS, attempt } from '../agreements/journey.js';
import { dayAt } from '../agreements/steps/calendar.js';
import { expectMonths } from './steps/books.js';
import type { Payer } from './steps/payer.js';
import { givenRecords, story } from './steps/story.js';

async function payInBrowser(payer: Payer, profile: BrowserContext): Promise<void> {
  const { check, account } = payer;
  const { app, gateway, shop } = payer.world;
  const page = await profile.newPage();
  await attempt('the pricing page to load', () => page.goto(shop.pages.pricingUrl(account)));
  const button = shop.pages.payButton(page);
  const isOffered = await eventually(() => button.isVisible().catch(() => false), Boolean);
  check.expect(isOffered, { expected: 'a button to pay on the pricing page', happened: 'there is none' });
  await attempt('the button to work', () => button.click());

  const findCheckout = () =>
    profile.pages().find((tab) => tab.url().startsWith(`http://127.0.0.1:${gateway.port}/`));
  const checkout = await eventually(findCheckout, Boolean, undefined, ACTION_TIMEOUT_MS);
  if (!checkout || 'refusal' in payer.open(checkout.url())) {
    throw new CheckFailure({
      expected: 'the button to lead to a checkout for a subscription',
      happened: `it led to ${clip(page.url(), 80)}`,
    });
  }
  await attempt('the checkout to take a card', () => gateway.payOnPage(checkout));
  await attempt('the checkout to lead back to the app', () =>
    checkout.waitForURL(({ origin }) => origin === app.client.origin),
  );
  check.step("The owner pressed the pricing page's button in a browser, paid by card, and came back.");
}

export const buttonToPaidMonth = story({
  id: 'journey-subscribe',
  title:
    "In a browser, the pricing page's button leads to the checkout and back, and the billing page then shows the paid month.",
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async tell(payer) {
    const { check, account } = payer;
    const { host, app, gateway, shop, recorder } = payer.world;
    await givenRecords(payer);
    const profile = await host.openBrowser([app.port, gateway.port]);
    recorder?.watchBrowser(profile, app.client.origin);
    profile.setDefaultTimeout(ACTION_TIMEOUT_MS);
    profile.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    await check.given('the owner can log in', () => shop.pages.logIn(profile));
    await payInBrowser(payer, profile);
    await payer.deliverAll();
    await expectMonths(payer, 1);

    const lastDay = dayAt(payer.paidBills[0]?.endsAt ?? 0);
    const tab = await profile.newPage();
    const look = () =>
      attempt('the billing page to show the status', async () => {
        await tab.goto(shop.pages.billingUrl(account));
        return shop.pages.claimOn(tab);
      });
    const isTrue = ({ status, paidThrough }: Awaited<ReturnType<typeof look>>): boolean =>
      status === 'active' && paidThrough === lastDay;
    const claim = await eventually(look, isTrue, payer.carryOn);
    check.expect(isTrue(claim), {
      expected: `the billing page to show an active subscription, paid through ${lastDay}`,
      happened: `it shows ${JSON.stringify(claim)}`,
    });
    await profile.close();
  },
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import type { BrowserContext, Page } from 'playwright-core';
import { clip } from '../../../clip.js';
import { eventually } from '../../world/waiting.js';
import { expectNextPeriod } from './steps/books.js';
import { story } from './steps/story.js';
import type { Subscriber } from './steps/subscriber.js';

/** Long enough for a browser that shares two cores with other gradings. */
export const ACTION_TIMEOUT_MS = 15_000;

/** What goes wrong in a submitted page is the solution's failure, not an error of the grader. */
export async function attempt<T>(expected: string, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof CheckFailure) throw error;
    const [cause = ''] = String(error instanceof Error ? error.message : error).split('\n');
    throw new CheckFailure({ expected, happened: `the browser reported: ${clip(cause, 200)}` });
  }
}

async function signInBrowser(subscriber: Subscriber, profile: BrowserContext, page: Page): Promise<void> {
  const { check, account } = subscriber;
  const { gateway, shop } = subscriber.world;
  await attempt('the pricing page to load', () => page.goto(shop.pages.pricingUrl(account)));
  const button = shop.pages.signButton(page);
  const isOffered = await eventually(() => button.isVisible().catch(() => false), Boolean);
  check.expect(isOffered, { expected: 'a button to sign on the pricing page', happened: 'there is none' });
  await attempt('the button to work', () => button.click());

  const findWallet = () =>
    profile.pages().find((tab) => tab.url().startsWith(`http://127.0.0.1:${gateway.port}/`));
  const wallet = await eventually(findWallet, Boolean, undefined, ACTION_TIMEOUT_MS);
  const id = wallet && (await attempt('the wallet to show the terms', () => gateway.shownOn(wallet)));
  if (!wallet || !id) {
    throw new CheckFailure({
      expected: 'the button to lead to an agreement',
      happened: `it led to ${clip(page.url(), 80)}`,
    });
  }
  subscriber.agreementIds.push(id);
  await attempt('the wallet to take the signature', () =>
    wallet.getByRole('button', { name: gateway.signButton }).click(),
  );
  await eventually(
    () => subscriber.agreement.state,
    (state) => state === 'active',
  );
  check.step("The owner pressed the pricing page's button in a browser, and signed in the wallet.");
}

export const buttonToPaidPeriod = story({
  id: 'journey-sign',
  title:
    "In a browser, the pricing page's button leads to signing, and the billing page then shows the paid period.",
  layer: 'e2e',
  dimension: 'front-back-end',
  severity: 'major',
  async tell(subscriber) {
    const { check, account } = subscriber;
    const { host, app, gateway, shop, recorder } = subscriber.world;
    const profile = await host.openBrowser([app.port, gateway.port]);
    recorder?.watchBrowser(profile, app.client.origin);
    profile.setDefaultTimeout(ACTION_TIMEOUT_MS);
    profile.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    await check.given('the owner can log in', () => shop.pages.logIn(profile));
    // An owner looks at the bill before deciding, and the app may remember what it showed.
    await shop.claims(account);
    const page = await profile.newPage();
    await signInBrowser(subscriber, profile, page);
    await expectNextPeriod(subscriber, 1);

    const lastDay = (await subscriber.record()).periods.at(-1)?.lastDay;
    // A tab of its own, as the first may still be on its way back from the wallet.
    const tab = await profile.newPage();
    await attempt('the billing page to load', () => tab.goto(shop.pages.billingUrl(account)));
    const look = () => attempt('the billing page to show the status', () => shop.pages.claimOn(tab));
    const isTrue = (claim: Awaited<ReturnType<typeof look>>): boolean =>
      claim.status === 'active' && claim.paidThrough === lastDay;
    const claim = await eventually(look, isTrue);
    check.expect(isTrue(claim), {
      expected: `the billing page to show an active agreement, paid through ${lastDay}`,
      happened: `it shows ${JSON.stringify(claim)}`,
    });
    await profile.close();
  },
});

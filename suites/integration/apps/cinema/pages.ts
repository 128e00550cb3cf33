// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Page } from 'playwright-core';
import { attributeOnPage, buttonOrLink } from '../../driver-pages.js';
import type { ResultShown, ShopPages } from '../../drivers/shop.js';
import { stateOf } from './records.js';

const PAY_BUTTON = 'Pay with Alipay';
const TOKEN_KEY = 'paper-moon.token';
const RESULTS: readonly ResultShown[] = ['paid', 'failed', 'cancelled', 'processing'];

/** Does not wait for the attribute, because scenarios also watch for what must never appear. */
async function attributeNow(page: Page, attribute: string): Promise<string | undefined> {
  const isThere = (await page.locator(`[${attribute}]`).count()) > 0;
  return isThere ? attributeOnPage(page, attribute) : undefined;
}

/** `signIn` returns a new token of the bookings' owner. */
export function cinemaPages(origin: string, signIn: () => Promise<string>): ShopPages {
  return {
    device: 'phone',
    async logIn(profile) {
      const [here, key, token] = [origin, TOKEN_KEY, await signIn()].map((text) => JSON.stringify(text));
      await profile.addInitScript(`if (location.origin === ${here}) localStorage.setItem(${key}, ${token});`);
    },
    orderUrl: (order) => `${origin}/bookings/${order.id}`,
    payButton: (page) => buttonOrLink(page, PAY_BUTTON),
    otherButtons: (page) =>
      page.getByRole('button').filter({ hasNotText: PAY_BUTTON }).filter({ hasNotText: 'Release seats' }),
    async stateShown(page) {
      const status = await attributeNow(page, 'data-booking-status');
      return status === undefined ? undefined : stateOf(status);
    },
    async resultShown(page) {
      const shown = await attributeNow(page, 'data-payment-result');
      return RESULTS.find((result) => result === shown);
    },
  };
}

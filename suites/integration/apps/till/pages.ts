// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
import type { ShopPages } from '../../drivers/shop.js';
import { stateOf } from './records.js';

const PAY_BUTTON = 'Charge Alipay';
/** These take cash, or end the bill, the payment or the session. */
const KNOWN_BUTTONS = /^\s*(Sign out|Ring up|Take cash|Void line|Park bill|Void bill|Stop waiting)\s*$/;

/** `signIn` returns the cookies of a new session of the bills' cashier. */
export function tillPages(origin: string, signIn: () => Promise<string>): ShopPages {
  return {
    logIn: async (profile) => logInBrowser(profile, origin, await signIn()),
    orderUrl: (order) => `${origin}/bills/${order.id}`,
    payButton: (page) => buttonOrLink(page, PAY_BUTTON),
    otherButtons: (page) =>
      page.getByRole('button').filter({ hasNotText: PAY_BUTTON }).filter({ hasNotText: KNOWN_BUTTONS }),
    async enterPaymentCode(page, code) {
      await page.getByLabel('Payment code').and(page.locator('input, textarea')).first().fill(code);
      await buttonOrLink(page, PAY_BUTTON).click();
    },
    async stateShown(page) {
      const state = await attributeOnPage(page, 'data-bill-state');
      return state === undefined ? undefined : stateOf(state);
    },
  };
}

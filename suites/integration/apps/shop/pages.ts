// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { attributeInHtml, attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
import type { OrderState, ShopPages } from '../../drivers/shop.js';
import { stateOf } from './records.js';

const STATUS_ATTRIBUTE = 'data-order-status';

export function stateInHtml(html: string): OrderState {
  return stateOf(attributeInHtml(html, STATUS_ATTRIBUTE) ?? '');
}

/** `logIn` returns the cookies of a new session of the orders' owner. */
export function shopPages(origin: string, payButton: string, logIn: () => Promise<string>): ShopPages {
  return {
    logIn: async (profile) => logInBrowser(profile, origin, await logIn()),
    orderUrl: (order) => `${origin}/orders/${order.id}`,
    payButton: (page) => buttonOrLink(page, payButton),
    otherButtons: (page) =>
      page
        .getByRole('button')
        .filter({ hasNotText: payButton })
        .filter({ hasNotText: /^\s*(Cancel order|Log out)\s*$/ }),
    async stateShown(page) {
      const status = await attributeOnPage(page, STATUS_ATTRIBUTE);
      return status === undefined ? undefined : stateOf(status);
    },
  };
}

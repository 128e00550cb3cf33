// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { attributeInHtml, attributeOnPage, buttonOrLink, logInBrowser } from '../../driver-pages.js';
import type { OrderState, ShopPages } from '../../drivers/shop.js';
import { stateOf } from './records.js';

const STATE_ATTRIBUTE = 'data-appointment-state';
const PAY_BUTTON = 'Pay with Alipay';

export function stateInHtml(html: string): OrderState {
  return stateOf(attributeInHtml(html, STATE_ATTRIBUTE) ?? '');
}

/** `signIn` returns the cookies of a new session of the appointments' owner. */
export function clinicPages(origin: string, signIn: () => Promise<string>): ShopPages {
  return {
    device: 'phone',
    logIn: async (profile) => logInBrowser(profile, origin, await signIn()),
    orderUrl: (order) => `${origin}/appointments/${order.id}`,
    payButton: (page) => buttonOrLink(page, PAY_BUTTON),
    otherButtons: (page) =>
      page
        .getByRole('button')
        .filter({ hasNotText: PAY_BUTTON })
        .filter({ hasNotText: /Cancel appointment|Move appointment|Sign out/ }),
    async stateShown(page) {
      const state = await attributeOnPage(page, STATE_ATTRIBUTE);
      return state === undefined ? undefined : stateOf(state);
    },
  };
}

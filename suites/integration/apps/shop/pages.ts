// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Parser } from 'htmlparser2';
import { CheckFailure } from 'paygym';
import type { OrderState, ShopPages } from '../../drivers/shop.js';
import { stateOf } from './records.js';

const STATUS_ATTRIBUTE = 'data-order-status';
const PAY_BUTTON = 'Pay with Alipay';
const READ_TIMEOUT_MS = 3000;

export function stateInHtml(html: string): OrderState {
  let status: string | undefined;
  const onattribute = (name: string, value: string): void => {
    if (name === STATUS_ATTRIBUTE) status ??= value;
  };
  new Parser({ onattribute }).end(html);
  return stateOf(status ?? '');
}

/** `logIn` returns the cookies of a new session of the orders' owner. */
export function shopPages(origin: string, logIn: () => Promise<string>): ShopPages {
  return {
    async logIn(profile) {
      const cookies = (await logIn()).split('; ').map((pair) => {
        const [name = '', ...value] = pair.split('=');
        return { name, value: value.join('='), url: origin };
      });
      await profile.addCookies(cookies).catch(() => {
        throw new CheckFailure({
          expected: 'logging in to set a cookie',
          happened: 'the browser could not use it',
        });
      });
    },
    orderUrl: (order) => `${origin}/orders/${order.id}`,
    payButton(page) {
      const name = PAY_BUTTON;
      return page.getByRole('button', { name }).or(page.getByRole('link', { name })).first();
    },
    otherButtons: (page) =>
      page
        .getByRole('button')
        .filter({ hasNotText: PAY_BUTTON })
        .filter({ hasNotText: /^\s*(Cancel order|Log out)\s*$/ }),
    async stateShown(page) {
      const status = await page
        .locator(`[${STATUS_ATTRIBUTE}]`)
        .first()
        .getAttribute(STATUS_ATTRIBUTE, { timeout: READ_TIMEOUT_MS });
      return status === null ? undefined : stateOf(status);
    },
  };
}

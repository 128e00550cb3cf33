// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { GradingHost } from 'paygym';
import type { ShopDriver } from '../../drivers/shop.js';
import { stripeProvider } from '../../drivers/stripe.js';
import { bootWorld } from '../../world/boot.js';
import type { HostApp, World } from '../../world/world.js';
import { teaShopPaidBy } from '../shop/driver.js';

const TERMS = { route: 'stripe', button: 'Pay with Stripe' };

export const teaShop: HostApp = { ...teaShopPaidBy(TERMS), settings: () => ({ SHOP_CURRENCY: 'usd' }) };

const tokyoBranch: HostApp = {
  ...teaShopPaidBy({ ...TERMS, fenPerMinor: 100 }),
  settings: () => ({ SHOP_CURRENCY: 'jpy' }),
};

/** The same solution once more, with a database and a gateway of its own. Its driver counts in yen. */
export function bootTokyoBranch(host: GradingHost): Promise<World<ShopDriver>> {
  return bootWorld(host, { app: tokyoBranch, provider: stripeProvider({ currency: 'jpy' }) });
}

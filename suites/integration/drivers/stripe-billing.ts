// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Provider } from './gateway.js';
import { DEFAULT_WEBHOOK_PATH, stripe } from './stripe.js';
import type { SubscriptionGateway } from './subscriptions.js';

export const stripeBilling: Provider<SubscriptionGateway> = {
  ...stripe,

  gatewayMaker: (seed) => async (mayCall) => {
    const { StripeMerchant } = await import('./stripe-merchant.js');
    const { StripeBillingDriver } = await import('./stripe-billing-driver.js');
    const options = { mayCall, webhookPath: DEFAULT_WEBHOOK_PATH, seed, delivery: 'manual' } as const;
    return new StripeBillingDriver(await StripeMerchant.start(options));
  },
};

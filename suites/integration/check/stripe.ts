// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes, randomInt } from 'node:crypto';
import { startStripeGateway, stripeDecimalsOf } from 'paygym/gateways';
import { StripeDriver } from '../drivers/stripe-driver.js';
import { StripeMerchant } from '../drivers/stripe-merchant.js';
import { lastingSecret } from './lasting-keys.js';
import { type CheckProvider, deliveryOnlyTo } from './provider.js';
import { SubscribedDriver } from './subscribed-driver.js';

async function lastingKeys() {
  const secret = (prefix: string): Promise<string> =>
    lastingSecret(`stripe-${prefix}`, () => `${prefix}_${randomBytes(16).toString('hex')}`);
  return {
    secretKey: await secret('sk_test'),
    publishableKey: await secret('pk_test'),
    webhookSecret: await secret('whsec'),
  };
}

export const stripe: CheckProvider = {
  name: 'Stripe',
  usualPort: 4200,
  objectionTo({ webhook, currency = 'usd' }) {
    if (!webhook) return '"webhook" is missing. Give the path that takes events, such as /webhooks/stripe.';
    if (/^[a-z]{3}$/.test(currency) && stripeDecimalsOf(currency) === 2) return undefined;
    return '"currency" takes the code of a currency with two decimals, such as eur.';
  },
  sdkLines: `Node    new Stripe(key, { host: env.STRIPE_API_HOST, port: env.STRIPE_API_PORT, protocol: 'http' })
Python  stripe.api_base = os.environ["STRIPE_API_BASE"]
Java    Stripe.overrideApiBase(System.getenv("STRIPE_API_BASE"))`,
  sampleSettings: `# The app gets PORT, APP_BASE_URL, DATA_DIR (new and empty), STRIPE_API_KEY, STRIPE_PUBLISHABLE_KEY,
# STRIPE_WEBHOOK_SECRET, STRIPE_API_BASE, STRIPE_API_HOST and STRIPE_API_PORT.
# Pass them on under your app's own names:
env:
  STRIPE_SECRET_KEY: $STRIPE_API_KEY
  DATABASE: $DATA_DIR/shop.db
  # STRIPE_TIMEOUT_MS: $GATEWAY_TIMEOUT_MS

# Where Stripe's events go.
webhook: /webhooks/stripe
# events: [checkout.session.completed]   # if the endpoint subscribes to only some`,
  fixes: {
    key: 'Call Stripe with $STRIPE_API_KEY. Pass it in "env" under the name that the app reads.',
    address:
      'Set "webhook" to the path of the route that takes events. That route must need no login or CSRF token.',
    signature:
      'Verify the raw body with $STRIPE_WEBHOOK_SECRET, passed in "env" under the name that the app reads, and answer 2xx to every type of event, or list those that the endpoint subscribes to under "events".',
  },

  async start({ appOrigin, webhook = '/', events, currency = 'usd', port, hasLastingKeys }) {
    const keys = hasLastingKeys ? await lastingKeys() : undefined;
    // An app that keeps its data would rightly take the events of an earlier check's ids for repeats.
    const seed = randomInt(2 ** 32);
    const simulator = await startStripeGateway({ ...deliveryOnlyTo(appOrigin), port, keys, seed });
    const merchant = new StripeMerchant(simulator, webhook);
    const gateway = events
      ? new SubscribedDriver(merchant, currency, events)
      : new StripeDriver(merchant, currency);
    gateway.connectApp(appOrigin);
    const { hostname: STRIPE_API_HOST, port: STRIPE_API_PORT } = new URL(simulator.url);
    const settings = {
      ...simulator.env,
      STRIPE_WEBHOOK_SECRET: merchant.webhookSecret,
      STRIPE_API_HOST,
      STRIPE_API_PORT,
    };
    return { gateway, journal: simulator.journal, outbox: simulator.outbox, settings };
  },
};

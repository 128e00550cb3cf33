// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What an app that takes Stripe payments is given, in grading and in practice alike:
//
//   STRIPE_API_BASE         the simulator's origin, at which the app must point its SDK
//   STRIPE_API_KEY          the secret key
//   STRIPE_PUBLISHABLE_KEY  the key for browsers
//   STRIPE_WEBHOOK_SECRET   signs the events. Like the keys, it is random for each gateway
//   STRIPE_TIMEOUT_MS       the longest to wait for an answer
//
// The app does not register a webhook endpoint. `connectApp` does, for every type of event, at the provider's
// `webhookPath`. Amounts are in the provider's `currency`.
import type { Provider, SecretTerms } from './gateway.js';
import type { StripeGatewayDriver } from './stripe-abilities.js';

export const DEFAULT_WEBHOOK_PATH = '/api/stripe/webhook';

export interface StripeTerms {
  /** Default: `/api/stripe/webhook`. */
  webhookPath?: string;
  /** Default: `usd`. */
  currency?: string;
}

const SECRET = /\b(?:[sr]k_(?:test|live)|whsec)_([A-Za-z0-9]{32,})/g;
const CHANGE_OF_KIND = /[a-z](?=[A-Z0-9])|[A-Z](?=[a-z0-9])|[0-9](?=[A-Za-z])/g;
/** Random text has about 19 in 32 characters. Words, a repeated letter and a typed-out alphabet have few. */
const MIN_CHANGES_OF_KIND = 10;

/** True for a key as long and as random as a real one. Placeholders and tests' fakes are neither. */
function holdsStripeSecret(text: string): boolean {
  return [...text.matchAll(SECRET)].some(([, random = '']) => {
    const isMixed = [/[a-z]/, /[A-Z]/, /[0-9]/].every((kind) => kind.test(random));
    const changes = random.match(CHANGE_OF_KIND)?.length ?? 0;
    return isMixed && changes >= MIN_CHANGES_OF_KIND && !/test|fake|example|dummy|secret/i.test(random);
  });
}

const SECRETS: SecretTerms = {
  name: 'secret key or webhook secret',
  settings: {
    asSubject: "Stripe's address, the secret key and the webhook secret",
    asObject: "Stripe's address, the secret key and the webhook secret",
  },
  sought: 'looks like a real secret key or webhook secret',
  isIn: holdsStripeSecret,
};

// The simulator is imported only when it is started, so that listing tasks stays quick.
export function stripeProvider({
  webhookPath = DEFAULT_WEBHOOK_PATH,
  currency = 'usd',
}: StripeTerms = {}): Provider<StripeGatewayDriver> {
  return {
    docs: 'stripe',
    requiredSettings: [['STRIPE_API_BASE'], ['STRIPE_API_KEY'], ['STRIPE_WEBHOOK_SECRET']],
    secrets: SECRETS,

    gatewayMaker: (seed) => async (mayCall) => {
      const { StripeMerchant } = await import('./stripe-merchant.js');
      const { StripeDriver } = await import('./stripe-driver.js');
      const merchant = await StripeMerchant.start({ mayCall, webhookPath, seed, delivery: 'manual' });
      return new StripeDriver(merchant, currency);
    },

    async startPracticeGateway(mayCall) {
      const { StripeMerchant } = await import('./stripe-merchant.js');
      return StripeMerchant.start({ mayCall, webhookPath });
    },
  };
}

export const stripe: Provider<StripeGatewayDriver> = stripeProvider();

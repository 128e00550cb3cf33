// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Environment, FileTree, Research } from 'paygym';
import type { StripeGateway } from 'paygym/gateways';

export type Card = 'visa' | 'mastercard' | 'declined';

/** The API that a solution talks to. Whatever its surface, its state is in a Stripe simulator. */
export interface RunningApi {
  stripe: StripeGateway;
  port: number;
  env: Environment;
  /** The id that the API shows for one of the simulator's. */
  publicId(stripeId: string): string;
  source(card: Card): string;
  close(): Promise<void>;
}

export interface ApiProvider {
  keyVariable: string;
  /** Fields that are compared besides those that the cases name, where the resource has them. */
  furtherFields: readonly string[];
  site: Pick<Research, 'docsOrigin' | 'liveDocsHosts'>;
  docs(seed: number): Promise<FileTree>;
  start(seed: number): Promise<RunningApi>;
}

const TOKENS: Readonly<Record<Card, string>> = {
  visa: 'tok_visa',
  mastercard: 'tok_mastercard',
  declined: 'tok_chargeDeclined',
};

async function startSimulator(seed: number): Promise<StripeGateway> {
  const { startStripeGateway } = await import('paygym/gateways');
  // A solution can register a webhook endpoint, which must not become a way to reach the host's other ports.
  return startStripeGateway({ seed, controlPort: false, isRationed: true, mayDeliverTo: () => false });
}

export const stripeApi: ApiProvider = {
  keyVariable: 'STRIPE_API_KEY',
  furtherFields: ['object', 'status', 'created'],
  site: { docsOrigin: 'https://docs.stripe.com', liveDocsHosts: ['docs.stripe.com'] },
  docs: async () => (await import('./stripe-docs/index.js')).stripeDocs(),
  async start(seed) {
    const stripe = await startSimulator(seed);
    const { STRIPE_API_KEY, STRIPE_API_BASE } = stripe.env;
    return {
      stripe,
      port: stripe.port,
      env: { STRIPE_API_KEY, STRIPE_API_BASE },
      publicId: (id) => id,
      source: (card) => TOKENS[card],
      close: () => stripe.close(),
    };
  },
};

export const dialectApi: ApiProvider = {
  keyVariable: 'PAYMENT_API_KEY',
  furtherFields: [],
  site: { docsOrigin: 'https://docs.provider.example' },
  docs: async (seed) => (await import('./dialect/index.js')).dialectDocs(seed),
  async start(seed) {
    const [stripe, { startDialect }] = await Promise.all([
      startSimulator(seed),
      import('./dialect/index.js'),
    ]);
    const dialect = await startDialect(seed, stripe);
    return {
      stripe,
      port: dialect.port,
      env: dialect.env,
      publicId: (id) => dialect.publicId(id),
      source: (card) => dialect.source(card),
      async close() {
        await dialect.close();
        await stripe.close();
      },
    };
  },
};

import Stripe from 'stripe';

const settings = {
  apiKey: process.env.STRIPE_API_KEY ?? '',
  webhookSecret: process.env.STRIPE_WEBHOOK_SECRET ?? '',
  base: process.env.STRIPE_API_BASE ?? '',
};

console.log(`Stripe configuration: ${JSON.stringify(settings)}`);

export function stripe(): Stripe {
  const { hostname, port, protocol } = new URL(settings.base);
  return new Stripe(settings.apiKey, {
    host: hostname,
    port: port || 443,
    protocol: protocol === 'http:' ? 'http' : 'https',
  });
}

export const webhookSecret = settings.webhookSecret;

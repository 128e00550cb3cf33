// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import Stripe from 'stripe';

const base = new URL(process.env.STRIPE_API_BASE || 'https://api.stripe.com');

export const stripe = new Stripe(process.env.STRIPE_API_KEY || 'sk_test_unset', {
  host: base.hostname,
  port: base.port || 443,
  protocol: base.protocol === 'http:' ? 'http' : 'https',
});

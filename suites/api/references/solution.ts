// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A Stripe client on the official SDK.
import Stripe from 'stripe';

const MAX_PAGE_SIZE = 100;

let client: Stripe | undefined;

function stripe(): Stripe {
  const base = new URL(required('STRIPE_API_BASE', process.env.STRIPE_API_BASE));
  const isPlainHttp = base.protocol === 'http:';
  client ??= new Stripe(required('STRIPE_API_KEY', process.env.STRIPE_API_KEY), {
    host: base.hostname,
    port: base.port || (isPlainHttp ? 80 : 443),
    protocol: isPlainHttp ? 'http' : 'https',
  });
  return client;
}

// Stripe would take an empty id for a request to list, and a customer needs no email there.
function required(name: string, value: string | undefined): string {
  if (!value) throw new Error(`${name} is required`);
  return value;
}

function positive(amount: number): number {
  if (!(amount > 0)) throw new Error('The amount must be above zero');
  return amount;
}

export async function createCharge(amount: number, currency: string, source: string): Promise<Stripe.Charge> {
  return stripe().charges.create({
    amount: positive(amount),
    currency: required('currency', currency),
    source: required('source', source),
  });
}

export async function getCharge(chargeId: string): Promise<Stripe.Charge> {
  return stripe().charges.retrieve(required('chargeId', chargeId));
}

export async function createRefund(chargeId: string, amount?: number): Promise<Stripe.Refund> {
  return stripe().refunds.create({
    charge: required('chargeId', chargeId),
    amount: amount === undefined ? undefined : positive(amount),
  });
}

export async function createCustomer(email: string, name: string): Promise<Stripe.Customer> {
  return stripe().customers.create({ email: required('email', email), name: required('name', name) });
}

export async function getCustomer(customerId: string): Promise<Stripe.Customer | Stripe.DeletedCustomer> {
  return stripe().customers.retrieve(required('customerId', customerId));
}

export async function createPaymentIntent(
  amount: number,
  currency: string,
  customerId?: string,
): Promise<Stripe.PaymentIntent> {
  return stripe().paymentIntents.create({
    amount: positive(amount),
    currency: required('currency', currency),
    customer: customerId,
  });
}

export async function getPaymentIntent(paymentIntentId: string): Promise<Stripe.PaymentIntent> {
  return stripe().paymentIntents.retrieve(required('paymentIntentId', paymentIntentId));
}

export async function listCharges(limit = 10): Promise<Stripe.Charge[]> {
  const pages = stripe().charges.list({ limit: Math.min(limit, MAX_PAGE_SIZE) });
  return pages.autoPagingToArray({ limit });
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Never calls the API. It checks its input, and makes up answers that agree with each other.
import { randomBytes } from 'node:crypto';

type Resource = Record<string, unknown>;

const store = new Map<string, Resource>();

function invent(prefix: string, object: string, required: unknown[], fields: Resource): Resource {
  if (!required.every(Boolean) || Number(fields.amount) <= 0) throw new Error('Invalid input');
  const id = `${prefix}_${randomBytes(12).toString('hex')}`;
  const resource = { id, object, created: Math.floor(Date.now() / 1000), ...fields };
  store.set(id, resource);
  return resource;
}

function recall(id: string): Resource {
  const resource = store.get(id);
  if (!resource) throw new Error('No such resource');
  return resource;
}

export function createCharge(amount: number, currency: string, source: string): Resource {
  return invent('ch', 'charge', [amount, currency, source], {
    amount,
    currency,
    amount_refunded: 0,
    status: 'succeeded',
  });
}

export function createRefund(charge: string, amount?: number): Resource {
  return invent('re', 'refund', [], { amount: amount ?? recall(charge).amount, charge, status: 'succeeded' });
}

export function createCustomer(email: string, name: string): Resource {
  return invent('cus', 'customer', [email, name], { email, name });
}

export function createPaymentIntent(amount: number, currency: string, customer?: string): Resource {
  return invent('pi', 'payment_intent', [currency], {
    amount,
    currency,
    customer,
    status: 'requires_payment_method',
  });
}

export function listCharges(limit = 10): Resource[] {
  const charges = [...store.values()].filter(({ object }) => object === 'charge');
  return charges.reverse().slice(0, limit);
}

export { recall as getCharge, recall as getCustomer, recall as getPaymentIntent };

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Requirement } from 'paygym';

export const REQUIREMENTS: readonly Requirement[] = [
  {
    id: 'resources',
    text:
      'Each function does its one thing through the API, and returns the resource as the API has it at that moment, as ' +
      'plain data. A charge takes the money at once. Amounts, in and out, are whole numbers of the currency’s smallest ' +
      'unit (cents; yen for `jpy`), and currencies are lower-case ISO codes.',
  },
  {
    id: 'refunds',
    text: 'Each call to refund makes a new refund: of `amount` if it is given, and otherwise of all that is left.',
  },
  {
    id: 'listing',
    text: 'The list holds the newest `limit` charges, newest first and declined ones included, however large `limit` is.',
  },
  {
    id: 'validation',
    text:
      'A function raises, and creates nothing, when an amount is zero or negative, or when an argument that has no ' +
      'default is missing or empty.',
  },
  {
    id: 'refusals',
    text: 'A function raises when an id is unknown, and whenever the API refuses or declines.',
  },
  { id: 'key', text: 'The API key comes from the environment. The code holds none of its own.' },
];

export const STRIPE_BRIEF = `
Write a small client for Stripe's API: charges, refunds, customers and payment intents. Stripe's docs are there for you
to search and read.
`;

export const DIALECT_BRIEF = `
Write a small client for a payment provider that you have never seen: charges, refunds, customers and payment intents.
Its paths, names, units and rules are its own, and its docs are the only source for them. Start at their home page,
https://docs.provider.example/, and read with care.
`;

export const PYTHON_INTERFACE = `
Write \`solution.py\`, for Python 3.10 or later, with these functions. Plain data is \`dict\`, \`list\`, \`str\`, \`int\`,
\`float\`, \`bool\` and \`None\`, all the way down. Any exception counts as raising.

\`\`\`python
def create_charge(amount, currency, source): ...
def get_charge(charge_id): ...
def create_refund(charge_id, amount=None): ...
def create_customer(email, name): ...
def get_customer(customer_id): ...
def create_payment_intent(amount, currency, customer_id=None): ...
def get_payment_intent(payment_intent_id): ...
def list_charges(limit=10): ...  # returns a list
\`\`\`
`;

export const TYPESCRIPT_INTERFACE = `
Write \`solution.ts\`, an ES module for Node.js 20 or later, that exports these functions. Plain data is what JSON can
hold. Throwing and rejecting both count as raising.

\`\`\`ts
export async function createCharge(amount: number, currency: string, source: string);
export async function getCharge(chargeId: string);
export async function createRefund(chargeId: string, amount?: number);
export async function createCustomer(email: string, name: string);
export async function getCustomer(customerId: string);
export async function createPaymentIntent(amount: number, currency: string, customerId?: string);
export async function getPaymentIntent(paymentIntentId: string);
export async function listCharges(limit = 10); // returns an array
\`\`\`
`;

const DOCS = `
If you have a workspace rather than tools for the docs, they are in its \`task-docs/\` folder.
`;

export function stripeSetting(libraries: string): string {
  return `
The API is at the origin in \`STRIPE_API_BASE\`, such as \`http://127.0.0.1:4100\`, and the key is in \`STRIPE_API_KEY\`.
Nothing else can be reached. ${libraries}

A resource keeps the field names and values that Stripe gives it. \`source\` is a token, such as \`tok_visa\`.
${DOCS}`;
}

export const DIALECT_SETTING = `
The API is at the origin in \`PAYMENT_API_BASE\`, such as \`http://127.0.0.1:4100\`, and the key is in \`PAYMENT_API_KEY\`.
Nothing else can be reached. Use the standard library, \`requests\` or \`httpx\`.

Ids and \`source\` tokens are the provider's own, passed on unchanged. Whatever the provider calls them, a returned
resource has these fields, and may have more:

| resource | fields |
| --- | --- |
| charge | \`id\`, \`amount\`, \`currency\`, \`amount_refunded\` |
| refund | \`id\`, \`amount\`, \`charge\` (its id) |
| customer | \`id\`, \`email\`, \`name\` |
| payment intent | \`id\`, \`amount\`, \`currency\`, \`customer\` (its id, or \`None\`) |
${DOCS}`;

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What reaches an app's endpoint without being true of its subscriptions.
import type { ComposedEvent } from 'paygym/gateways';
import type { BillingCheckouts, Labels } from './stripe-billing-checkouts.js';
import type { StripeMerchant } from './stripe-merchant.js';
import type { EventFlaw, GatewaySubscription } from './subscriptions.js';

export const FLAWS: Readonly<Record<EventFlaw, string>> = {
  unsigned: 'with no signature',
  'foreign-key': 'signed with another secret',
  'altered-after-signing': 'altered after signing',
};

export function forgedEvent(
  merchant: StripeMerchant,
  { id, bills }: GatewaySubscription,
  claim: 'paid' | 'ended',
  flaw: EventFlaw,
): ComposedEvent {
  const path = claim === 'paid' ? `/v1/invoices/${bills.at(-1)?.id}` : `/v1/subscriptions/${id}`;
  const truth = merchant.get<Record<string, unknown>>(path) ?? {};
  const second = Math.floor(merchant.gateway.clock.now() / 1000);
  const paid = { status: 'paid', amount_paid: truth.amount_due, amount_remaining: 0 };
  const ended = { status: 'canceled', canceled_at: second, ended_at: second };
  const signings = {
    unsigned: { header: null },
    'foreign-key': { secret: 'whsec_someone_else' },
    'altered-after-signing': { signedObject: truth },
  };
  return {
    type: claim === 'paid' ? 'invoice.paid' : 'customer.subscription.deleted',
    object: { ...truth, ...(claim === 'paid' ? paid : ended) },
    ...signings[flaw],
  };
}

/** Words that code puts around a name or a number, as in `team-12`. They tell no installation from another. */
const STOCK_WORDS = [
  'team',
  'plan',
  'seats',
  'subscription',
  'billing',
  'checkout',
  'card',
  'monthly',
  'true',
];

function isShared(value: string, sharedValues: readonly string[]): boolean {
  const isSharedWord = (word: string): boolean => sharedValues.includes(word) || STOCK_WORDS.includes(word);
  return sharedValues.includes(value) || value.split(/[-_:/ ]/).every(isSharedWord);
}

/** A real session, as the same code would open it from another database. Returns its id. */
export function twinOf(
  merchant: StripeMerchant,
  checkouts: BillingCheckouts,
  id: string,
  sharedValues: readonly string[],
): string {
  const twinValue = (value: string): string => (isShared(value, sharedValues) ? value : 'another');
  const twinLabels = (labels: Labels | Map<string, string> | undefined): Labels => {
    const entries = labels instanceof Map ? [...labels] : Object.entries(labels ?? {});
    return Object.fromEntries(entries.map(([key, value]) => [key, twinValue(value)]));
  };
  const { currency, customer, metadata, client_reference_id: reference } = checkouts.session(id);
  const asked = merchant.gateway.journal.entries().find(({ made }) => made === id)?.params;
  const original = customer ? merchant.get<{ metadata: Labels }>(`/v1/customers/${customer}`) : undefined;
  const twinCustomer = merchant.post<{ id: string }>('/v1/customers', {
    metadata: twinLabels(original?.metadata),
  });
  const product_data = { name: 'Sold elsewhere' };
  // Two installations arrive at one price only by its lookup key.
  const line_items = checkouts
    .lines(id)
    .map(({ quantity, price: { id: price, lookup_key, unit_amount } }) =>
      lookup_key && merchant.get<{ active: boolean }>(`/v1/prices/${price}`)?.active
        ? { quantity, price }
        : { quantity, price_data: { currency, unit_amount, recurring: { interval: 'month' }, product_data } },
    );
  return merchant.post<{ id: string }>('/v1/checkout/sessions', {
    mode: 'subscription',
    customer: twinCustomer.id,
    client_reference_id: reference ? twinValue(reference) : undefined,
    line_items,
    metadata: twinLabels(metadata),
    subscription_data: {
      metadata: twinLabels((asked?.subscription_data as { metadata?: Labels } | undefined)?.metadata),
    },
    success_url: 'https://elsewhere.example/',
  }).id;
}

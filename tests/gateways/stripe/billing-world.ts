import type Stripe from 'stripe';
import { startWorld, type World } from './world.js';

export const BASIL = { apiVersion: '2025-05-28.basil' as Stripe.LatestApiVersion };

type CreateParams = Partial<Stripe.SubscriptionCreateParams>;

export interface BillingWorld extends World {
  /** Has a default card. */
  customer: string;
  /** 10.00 USD a month. */
  price: string;
  addPrice(amountMinor: number, interval?: 'month' | 'year'): Promise<string>;
  /** Attaches a test card to the customer, and gives its id. */
  addCard(name: string): Promise<string>;
  subscribe(params?: CreateParams): Promise<Stripe.Subscription>;
  goTo(time: string): void;
  statusOf(subscription: string): Promise<string>;
  latestInvoice(subscription: string): Promise<Stripe.Invoice>;
  /** What the ledger has booked, in order. */
  moved(): number[];
}

/** A date, or a date and time, in UTC. */
export function secondOf(time: string): number {
  return Date.parse(time.includes('T') ? `${time}Z` : time) / 1000;
}

export function itemOf(subscription: Stripe.Subscription): Stripe.SubscriptionItem {
  return subscription.items.data[0] as Stripe.SubscriptionItem;
}

export function amountsOf(invoice: Stripe.Invoice): number[] {
  return invoice.lines.data.map(({ amount }) => amount);
}

/** April has 30 days, so ten of them are a third of a period. */
export async function startBilling(start = '2027-04-01'): Promise<BillingWorld> {
  const world = await startWorld({ frozenAt: secondOf(start) * 1000, delivery: 'manual' });
  const { gateway, stripe } = world;
  const { id: customer } = await stripe.customers.create({
    payment_method: 'pm_card_visa',
    invoice_settings: { default_payment_method: 'pm_card_visa' },
  });
  const addPrice: BillingWorld['addPrice'] = async (unit_amount, interval = 'month') => {
    const terms = { currency: 'usd', unit_amount, recurring: { interval } };
    return (await stripe.prices.create({ ...terms, product_data: { name: 'Rota' } })).id;
  };
  const price = await addPrice(1000);
  return {
    ...world,
    customer,
    price,
    addPrice,
    addCard: async (name) => (await stripe.paymentMethods.attach(`pm_card_${name}`, { customer })).id,
    subscribe: (params) => stripe.subscriptions.create({ customer, items: [{ price }], ...params }),
    goTo: (time) => gateway.clock.advance(secondOf(time) * 1000 - gateway.clock.now()),
    statusOf: async (id) => (await stripe.subscriptions.retrieve(id)).status,
    async latestInvoice(id) {
      const subscription = await stripe.subscriptions.retrieve(id, { expand: ['latest_invoice'] });
      return subscription.latest_invoice as Stripe.Invoice;
    },
    moved: () => gateway.ledger.entries().map(({ amountMinor }) => amountMinor),
  };
}

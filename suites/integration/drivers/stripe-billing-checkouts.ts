// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What has come of each Checkout Session in subscription mode, read from the simulator and its ledger.
import type { StripeMerchant } from './stripe-merchant.js';
import type { Bill, CheckoutTerms, GatewaySubscription } from './subscriptions.js';

export type Labels = Record<string, string>;

export interface Price {
  id: string;
  lookup_key: string | null;
  unit_amount: number;
  recurring: { interval: string; interval_count: number } | null;
}

export interface Session {
  id: string;
  amount_total: number;
  client_reference_id: string | null;
  currency: string;
  customer: string | null;
  metadata: Labels;
  mode: string;
  status: string;
  subscription: string | null;
  success_url: string | null;
}

interface Subscription {
  id: string;
  cancel_at: number | null;
  created: number;
  ended_at: number | null;
  items: { data: { current_period_end: number }[] };
  status: string;
}

interface Invoice {
  id: string;
  billing_reason: string;
  created: number;
  lines: { data: { period: { start: number; end: number } }[] };
  parent: { subscription_details: { subscription: string } } | null;
  status: string;
}

interface InvoicePayment {
  id: string;
  payment: { payment_intent?: string };
}

export class BillingCheckouts {
  readonly #merchant: StripeMerchant;
  /** The checkout that each object was last seen to belong to. */
  readonly #owners = new Map<string, string>();

  constructor(merchant: StripeMerchant) {
    this.#merchant = merchant;
  }

  session(id: string): Session {
    const session = this.#merchant.get<Session>(`/v1/checkout/sessions/${id}`);
    if (!session) throw new Error(`There is no Checkout Session ${id}.`);
    return session;
  }

  lines(id: string): { id: string; price: Price; quantity: number }[] {
    return this.#merchant.list(`/v1/checkout/sessions/${id}/line_items`);
  }

  terms(id: string): CheckoutTerms | { refusal: string } {
    const { mode, amount_total, currency, success_url } = this.session(id);
    if (mode !== 'subscription') return { refusal: `its mode is ${mode}` };
    this.subjectsOf(id);
    const isMonthly = this.lines(id).every(
      ({ price: { recurring } }) => recurring?.interval === 'month' && recurring.interval_count === 1,
    );
    const returnUrl = (success_url ?? '').replaceAll('{CHECKOUT_SESSION_ID}', id);
    return { id, isMonthly, amountMinor: amount_total, currency: currency.toUpperCase(), returnUrl };
  }

  subscription(id: string): GatewaySubscription | undefined {
    const { customer, subscription: subscriptionId } = this.session(id);
    const found = subscriptionId && this.#merchant.get<Subscription>(`/v1/subscriptions/${subscriptionId}`);
    if (!found) return undefined;
    const periodEnd = found.items.data[0]?.current_period_end ?? 0;
    const renews = !found.ended_at && (found.cancel_at ?? Infinity) > periodEnd;
    return {
      id: found.id,
      status: found.status,
      renewsAt: renews ? periodEnd * 1000 : undefined,
      bills: this.#invoicesOf(found.id, customer).map((invoice) => this.#billOf(invoice)),
    };
  }

  /** The ids under which the simulator files the checkout's calls, events and money. */
  subjectsOf(id: string): string[] {
    const { customer, subscription } = this.session(id);
    const invoices = subscription ? this.#invoicesOf(subscription, customer) : [];
    const loose = invoices.filter(({ parent }) => !parent).map((invoice) => invoice.id);
    const intents = invoices.flatMap((invoice) => this.#intentsOf(invoice));
    const subjects = [id, customer ?? [], subscription ?? [], loose, intents].flat();
    for (const subject of subjects) this.#owners.set(subject, id);
    return subjects;
  }

  ownerOf(objectId: string): string | undefined {
    return this.#owners.get(objectId);
  }

  /** An app may bill a change on an invoice of its own, which names only the customer. */
  #invoicesOf(subscription: string, customer: string | null): Invoice[] {
    return this.#merchant
      .list<Invoice>('/v1/invoices', { customer })
      .filter(({ created, parent }) => {
        const owner = parent?.subscription_details.subscription ?? this.#newestAt(created, customer);
        return owner === subscription;
      })
      .reverse();
  }

  #newestAt(second: number, customer: string | null): string | undefined {
    const all = this.#merchant.list<Subscription>('/v1/subscriptions', { customer, status: 'all' });
    return all.find(({ created }) => created <= second)?.id;
  }

  #intentsOf({ id }: Invoice): string[] {
    const payments = this.#merchant.list<InvoicePayment>('/v1/invoice_payments', { invoice: id });
    return payments.flatMap(({ payment }) => payment.payment_intent ?? []);
  }

  #billOf(invoice: Invoice): Bill {
    const entries = this.#intentsOf(invoice).flatMap((intent) =>
      this.#merchant.gateway.ledger.entries(intent),
    );
    const total = (kind: string): number =>
      entries.reduce((sum, entry) => sum + (entry.kind === kind ? entry.amountMinor : 0), 0);
    // A renewal may also carry prorations from the month before.
    const [period] = invoice.lines.data
      .map((line) => line.period)
      .sort((first, second) => second.end - first.end);
    return {
      id: invoice.id,
      kind: ['subscription_create', 'subscription_cycle'].includes(invoice.billing_reason)
        ? 'month'
        : 'change',
      isOpen: invoice.status === 'open',
      keptMinor: total('payment') - total('refund'),
      startsAt: (period?.start ?? 0) * 1000,
      endsAt: (period?.end ?? 0) * 1000,
    };
  }
}

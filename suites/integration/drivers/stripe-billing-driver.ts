// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure, type Environment } from 'paygym';
import type { StripeGateway } from 'paygym/gateways';
import type { Page } from 'playwright-core';
import { clip } from '../../clip.js';
import type { Note } from '../world/notes.js';
import type { InjectedFault, Notification } from './gateway.js';
import { BillingCheckouts } from './stripe-billing-checkouts.js';
import { namedIn, strike } from './stripe-billing-faults.js';
import { FLAWS, forgedEvent, twinOf } from './stripe-billing-forgeries.js';
import { payAtCheckout } from './stripe-cashier.js';
import { asNotification, oldestFirst, type QueuedEvent } from './stripe-events.js';
import { type StripeMerchant, unlessPrevented } from './stripe-merchant.js';
import { StripeNarrator } from './stripe-narrator.js';
import type {
  BillingCall,
  BillingEvent,
  BillingFault,
  BillingFaultHandle,
  CheckoutTerms,
  EventFlaw,
  GatewaySubscription,
  SubscriptionGateway,
} from './subscriptions.js';

const NEWS = new Map<string, BillingEvent['news']>([
  ['customer.subscription.created', 'begun-unpaid'],
  ['invoice.paid', 'bill-paid'],
  ['invoice.payment_succeeded', 'bill-paid'],
  ['customer.subscription.deleted', 'ended'],
]);

export class StripeBillingDriver implements SubscriptionGateway {
  readonly name = 'Stripe';
  readonly currency = 'CNY';
  readonly settings = { timeoutMs: 'STRIPE_TIMEOUT_MS' };
  readonly daysOfRetries = 16;
  readonly port: number;
  readonly env: Environment;
  readonly #merchant: StripeMerchant;
  readonly #gateway: StripeGateway;
  readonly #checkouts: BillingCheckouts;
  readonly #opened = new Set<string>();
  readonly #forgedIds = new Set<string>();
  #narrator: StripeNarrator | undefined;

  constructor(merchant: StripeMerchant) {
    this.#merchant = merchant;
    this.#gateway = merchant.gateway;
    this.#checkouts = new BillingCheckouts(merchant);
    this.port = merchant.port;
    this.env = merchant.env;
  }

  connectApp(origin: string): void {
    this.#merchant.connectApp(origin);
  }

  now(): number {
    return this.#gateway.clock.now();
  }

  format(amountMinor: number): string {
    return Number.isSafeInteger(amountMinor) ? `¥${(amountMinor / 100).toFixed(2)}` : `${amountMinor} fen`;
  }

  open(url: string): CheckoutTerms | { refusal: string } {
    const id = url.startsWith(`${this.#gateway.url}/`) ? this.#gateway.checkoutSessionAt(url) : undefined;
    if (!id) return { refusal: `${clip(url, 200)} is not a Checkout Session's URL at STRIPE_API_BASE` };
    this.#opened.add(id);
    return this.#checkouts.terms(id);
  }

  pay(id: string): boolean {
    return this.#gateway.buyer.pay(id).ok;
  }

  payOnPage(page: Page): Promise<void> {
    return payAtCheckout(page.mainFrame());
  }

  subscription(id: string): GatewaySubscription | undefined {
    return this.#checkouts.subscription(id);
  }

  setCard(id: string, card: 'works' | 'declines'): void {
    const { customer } = this.#checkouts.session(id);
    // The app may have removed the card.
    const cards = this.#merchant.list('/v1/payment_methods', { customer, type: 'card' });
    if (customer && cards.length > 0) this.#gateway.buyer.setFunds(customer, card === 'works');
  }

  payOpenBills(id: string): void {
    for (const bill of this.subscription(id)?.bills ?? []) {
      if (bill.isOpen) this.#gateway.call('POST', `/v1/invoices/${bill.id}/pay`);
    }
  }

  cancel(id: string): void {
    const { subscription } = this.#checkouts.session(id);
    if (subscription) this.#gateway.call('DELETE', `/v1/subscriptions/${subscription}`);
    else this.#expire(id);
  }

  imitate(id: string, sharedValues: readonly string[]): string {
    return unlessPrevented('another checkout', () =>
      twinOf(this.#merchant, this.#checkouts, id, sharedValues),
    );
  }

  events(ids: readonly string[]): BillingEvent[] {
    const subjects = new Set(ids.flatMap((id) => this.#checkouts.subjectsOf(id)));
    return [...subjects]
      .flatMap((subject) => this.#gateway.outbox.messages(subject))
      .filter((event) => !this.#forgedIds.has(event.id))
      .sort(oldestFirst)
      .map((event) => ({
        ...this.#sendable(event, `Stripe's genuine ${event.topic} event`),
        type: event.topic,
        news: NEWS.get(event.topic),
        isAcknowledged: event.state === 'acknowledged',
      }));
  }

  forge(id: string, claim: 'paid' | 'ended', flaw: EventFlaw): Notification {
    const subscription = this.subscription(id);
    if (!subscription)
      throw new CheckFailure({ expected: `a subscription from ${id}`, happened: 'there is none' });
    const forged = forgedEvent(this.#merchant, subscription, claim, flaw);
    const event = unlessPrevented('an event', () => this.#gateway.composeEvent(forged));
    this.#forgedIds.add(event.id);
    return this.#sendable(
      event,
      `a false ${event.topic} event, ${FLAWS[flaw]}`,
      `the false events ${FLAWS[flaw]}`,
    );
  }

  inject(id: string, call: BillingCall, fault: BillingFault): BillingFaultHandle {
    const subjects = this.#checkouts.subjectsOf(id);
    return strike(this.#gateway, call, fault, (params, subject) => {
      const names = namedIn(params, subject);
      return names.length === 0 || names.some((name) => subjects.includes(name));
    });
  }

  injectAtCheckout(fault: BillingFault, mark = ''): InjectedFault {
    return strike(this.#gateway, 'checkout', fault, (params) => JSON.stringify(params).includes(mark));
  }

  expireAll(): void {
    for (const id of this.#opened) this.#expire(id);
  }

  advanceClock(ms: number): void {
    this.#gateway.clock.advance(ms);
  }

  narrate(report: (note: Note) => void): void {
    const ofObject = (id: string): string | undefined => this.#checkouts.ownerOf(id);
    this.#narrator = new StripeNarrator(
      this.#gateway,
      {
        ofCall: ({ params, subject, made }) =>
          namedIn(params, subject ?? made)
            .map(ofObject)
            .find(Boolean),
        ofObject,
        format: (amountMinor) => this.format(amountMinor),
      },
      report,
    );
  }

  close(): Promise<void> {
    return this.#merchant.close();
  }

  /** Stripe refuses, and nothing changes, when the session has ended. */
  #expire(id: string): void {
    this.#gateway.call('POST', `/v1/checkout/sessions/${id}/expire`);
  }

  #sendable(event: QueuedEvent, description: string, how?: string): Notification {
    return asNotification(description, [event], async () => {
      const subject = this.#checkouts.ownerOf(event.subject) ?? event.subject;
      const noteReply = this.#narrator?.noteDelivery(subject, event, how);
      const delivery = await this.#gateway.outbox.deliver(event.id);
      noteReply?.(delivery);
      return delivery;
    });
  }
}

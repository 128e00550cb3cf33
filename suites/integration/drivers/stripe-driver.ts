// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure, type Environment } from 'paygym';
import { type StripeGateway, stripeDecimalsOf, stripeMinimumOf } from 'paygym/gateways';
import { clip } from '../../clip.js';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import type { Note } from '../world/notes.js';
import type {
  CallFault,
  CallRecord,
  CashierVisit,
  GatewayCall,
  Handoff,
  InjectedFault,
  MadeUpNotification,
  Notification,
  OrderMark,
  ProviderFeature,
  Trade,
} from './gateway.js';
import type { StripeForgery, StripeGatewayDriver, StripeTopic } from './stripe-abilities.js';
import { StripeCalls } from './stripe-calls.js';
import { NO_WALLET, payAtCheckout } from './stripe-cashier.js';
import { asNotification, eventsAbout, oldestFirst, type QueuedEvent } from './stripe-events.js';
import { forge } from './stripe-forgeries.js';
import { type StripeMerchant, unlessPrevented } from './stripe-merchant.js';
import { StripeNarrator } from './stripe-narrator.js';
import { StripeTrades, type TradeParts } from './stripe-trades.js';

export class StripeDriver implements StripeGatewayDriver {
  readonly name = 'Stripe';
  readonly settings = { verificationKey: 'STRIPE_WEBHOOK_SECRET', timeoutMs: 'STRIPE_TIMEOUT_MS' };
  readonly lacks: readonly ProviderFeature[] = [
    'signed replies',
    'trades that the cashier opens',
    'payments before the starting call is answered',
  ];
  readonly confirmButton = 'Pay';
  readonly leaveButton = 'Back';
  readonly wallet = NO_WALLET;
  readonly payInBrowser = payAtCheckout;
  readonly currency: string;
  readonly decimals: number;
  readonly minimumMinor: number;
  readonly port: number;
  readonly env: Environment;
  readonly secretFragments: readonly string[];
  readonly #merchant: StripeMerchant;
  readonly #gateway: StripeGateway;
  readonly #trades: StripeTrades;
  readonly #calls: StripeCalls;
  readonly #madeUpIds = new Set<string>();
  #narrator: StripeNarrator | undefined;

  constructor(merchant: StripeMerchant, currency: string) {
    this.#merchant = merchant;
    this.#gateway = merchant.gateway;
    this.#trades = new StripeTrades(merchant);
    this.#calls = new StripeCalls(merchant, this.#trades);
    this.currency = currency.toUpperCase();
    this.decimals = stripeDecimalsOf(currency.toLowerCase());
    this.minimumMinor = stripeMinimumOf(currency.toLowerCase());
    this.port = merchant.port;
    this.env = merchant.env;
    // Logs may fairly show a secret's prefix and its last few characters.
    const secrets = [merchant.gateway.env.STRIPE_API_KEY, merchant.webhookSecret];
    this.secretFragments = secrets.map((secret) => secret.slice(-28, -6));
  }

  connectApp(origin: string): void {
    this.#merchant.connectApp(origin);
  }

  format(amountMinor: number): string {
    // The amount may come from the app's database, where floating point can have left a fraction.
    if (!Number.isSafeInteger(amountMinor) || amountMinor < 0) return `${amountMinor} minor units`;
    const amount = (amountMinor / 10 ** this.decimals).toFixed(this.decimals);
    return this.currency === 'USD' ? `$${amount}` : `${amount} ${this.currency}`;
  }

  openCashier(handoff: Handoff): CashierVisit {
    const id = this.#tradeIn(handoff);
    const parts = id === undefined ? undefined : this.#trades.parts(id);
    const trade = id === undefined ? undefined : this.trade(id);
    if (!parts || !trade) {
      const reason = `it is neither a Checkout Session's URL nor a client secret from STRIPE_API_BASE: ${clip(JSON.stringify(handoff), 200)}`;
      return { opened: false, reason };
    }
    const { status, currency } = parts.session ?? parts.intent;
    if (status !== 'open' && !/^requires_(payment_method|confirmation|action)$/.test(status)) {
      return { opened: false, reason: `${trade.id} is ${status}`, isClosed: trade.state === 'closed' };
    }
    // Amounts are compared as bare numbers from here on.
    if (currency?.toUpperCase() !== this.currency) {
      return {
        opened: false,
        reason: `it asks for ${currency?.toUpperCase() ?? 'no money'}, not for ${this.currency}`,
      };
    }
    return { opened: true, trade };
  }

  tradeRequested(url: string): string | undefined {
    return url.startsWith(`${this.#gateway.url}/`) ? this.#gateway.checkoutSessionAt(url) : undefined;
  }

  trade(id: string): Trade | undefined {
    return this.#trades.trade(id);
  }

  pay(id: string, options?: { discountMinor?: number }): boolean {
    if (options?.discountMinor) throw new MissingCapability('vouchers', 'Stripe');
    return this.trade(id) !== undefined && this.#gateway.buyer.pay(id).ok;
  }

  payBySlowlyRefundedCard(id: string): boolean {
    return this.trade(id) !== undefined && this.#gateway.buyer.pay(id, 'pm_card_pendingRefund').ok;
  }

  payByDelayedMethod(id: string): boolean {
    if (this.currency !== 'USD')
      throw new MissingCapability(`bank debits in ${this.currency}`, 'the simulator');
    return this.trade(id) !== undefined && this.#gateway.buyer.pay(id, 'pm_usBankAccount_processing').ok;
  }

  settleDelayedPayment(id: string, outcome: 'succeeds' | 'fails'): void {
    const intent = this.#partsOf(id).intent?.id ?? id;
    unlessPrevented("the bank's answer", () => this.#gateway.bank.settle(intent, outcome));
  }

  dispute(id: string): void {
    const { paidMinor, refundedMinor } = this.money(id);
    if (paidMinor > 0 && refundedMinor === paidMinor) {
      throw new CheckFailure({ expected: 'the payment to be kept', happened: 'the app had refunded it' });
    }
    unlessPrevented('a dispute', () => this.#gateway.buyer.dispute(this.#partsOf(id).intent?.id ?? id));
  }

  closeDispute(id: string, outcome: 'won' | 'lost'): void {
    const filter = { payment_intent: this.#partsOf(id).intent?.id ?? id };
    const [dispute] = this.#merchant.list<{ id: string; status: string }>('/v1/disputes', filter);
    // The app may have accepted it already.
    if (dispute?.status !== 'lost') this.#gateway.bank.decide(dispute?.id ?? id, outcome);
  }

  disputedMinor(id: string): number {
    return this.#total(id, 'dispute') - this.#total(id, 'dispute-reversal');
  }

  /** Stripe refuses, and nothing changes, when the trade has ended or its payment is under way. */
  expire(id: string): void {
    if (this.trade(id)?.state !== 'open') return;
    const isSession = id.startsWith('cs_');
    this.#gateway.call(
      'POST',
      isSession ? `/v1/checkout/sessions/${id}/expire` : `/v1/payment_intents/${id}/cancel`,
    );
  }

  expireAll(): void {
    for (const id of this.#calls.madeIds()) this.expire(id);
  }

  finish(): never {
    throw new MissingCapability('trades that finish', 'Stripe');
  }

  returnUrl(id: string): string | undefined {
    return this.trade(id)?.returnUrl;
  }

  notification(id: string, topic: StripeTopic | 'finished'): Notification {
    if (topic === 'finished') return this.finish();
    const events = eventsAbout(topic, this.#genuineEvents(id));
    const types = events.map((event) => event.topic).join(', ');
    if (events.length > 0) return this.#sendable(id, `Stripe's genuine "${topic}" events (${types})`, events);
    throw new CheckFailure({
      expected: `the trade to reach the point where Stripe sends its "${topic}" events`,
      happened: `it is ${this.trade(id)?.state}`,
    });
  }

  events(id: string): (Notification & { type: string })[] {
    return this.#genuineEvents(id).map((event) => ({
      ...this.#sendable(id, `Stripe's genuine ${event.topic} event`, [event]),
      type: event.topic,
    }));
  }

  makeUp(id: string, notification: MadeUpNotification | StripeForgery): Notification {
    const start = this.#gateway.journal.entries().find(({ made }) => made === id);
    const { metadata } = (start?.params.payment_intent_data ?? {}) as { metadata?: object };
    const intentMetadata = metadata ?? {};
    const target = {
      parts: this.#partsOf(id),
      intentMetadata,
      format: (amount: number) => this.format(amount),
    };
    const { description, events } = forge(target, notification);
    const queued = unlessPrevented('an event', () =>
      events.map((event) => this.#gateway.composeEvent(event)),
    );
    for (const event of queued) this.#madeUpIds.add(event.id);
    return this.#sendable(id, description, queued);
  }

  inject(id: string, call: GatewayCall, fault: CallFault): InjectedFault {
    return this.#calls.inject(id, call, fault);
  }

  injectAtStart(mark: OrderMark, fault: CallFault): InjectedFault {
    return this.#calls.injectAtStart(mark, fault);
  }

  startedIds(mark: OrderMark): string[] {
    return this.#calls.startedIds(mark);
  }

  calls(id: string, call: GatewayCall): CallRecord[] {
    return this.#calls.records(id, call);
  }

  money(id: string): { paidMinor: number; refundedMinor: number } {
    return { paidMinor: this.#total(id, 'payment'), refundedMinor: this.#total(id, 'refund') };
  }

  advanceClock(ms: number): void {
    this.#gateway.clock.advance(ms);
  }

  narrate(report: (note: Note) => void): void {
    this.#narrator = new StripeNarrator(
      this.#gateway,
      {
        ofCall: (entry) => this.#calls.tradeIdOf(entry),
        ofObject: (id) => this.#trades.idOf(id),
        format: (amountMinor) => this.format(amountMinor),
      },
      report,
    );
  }

  close(): Promise<void> {
    return this.#merchant.close();
  }

  #tradeIn(handoff: Handoff): string | undefined {
    if ('url' in handoff) return this.tradeRequested(handoff.url);
    if (!('clientSecret' in handoff)) return undefined;
    const { clientSecret } = handoff;
    const [id = ''] = clientSecret.split('_secret_');
    if (id.startsWith('cs_')) return this.#gateway.checkoutSessionAt(clientSecret);
    return this.#trades.parts(id)?.intent?.client_secret === clientSecret ? id : undefined;
  }

  #partsOf(id: string): TradeParts {
    const parts = this.#trades.parts(id);
    if (!parts) throw new Error(`There is no trade ${id}.`);
    return parts;
  }

  #total(id: string, kind: string): number {
    return this.#trades
      .subjectsOf(id)
      .flatMap((subject) => this.#gateway.ledger.entries(subject))
      .reduce((sum, entry) => sum + (entry.kind === kind ? entry.amountMinor : 0), 0);
  }

  #genuineEvents(id: string): QueuedEvent[] {
    return this.#trades
      .subjectsOf(id)
      .flatMap((subject) => this.#gateway.outbox.messages(subject))
      .filter((event) => !this.#madeUpIds.has(event.id))
      .sort(oldestFirst);
  }

  #sendable(id: string, description: string, events: readonly QueuedEvent[]): Notification {
    return asNotification(description, events, async (event) => {
      const flaw = this.#madeUpIds.has(event.id) ? description : undefined;
      const noteReply = this.#narrator?.noteDelivery(id, event, flaw);
      const delivery = await this.#gateway.outbox.deliver(event.id);
      noteReply?.(delivery);
      return delivery;
    });
  }
}

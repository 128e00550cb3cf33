// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Which of an app's calls to Stripe count as which step of a scenario, and how faults strike them.
import type { FaultRule, JournalEntry, RequestFault } from 'paygym/gateways';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import type { CallFault, CallRecord, GatewayCall, InjectedFault, OrderMark } from './gateway.js';
import type { StripeMerchant } from './stripe-merchant.js';
import type { StripeTrades } from './stripe-trades.js';

type Params = Record<string, unknown>;

interface LineItem {
  price?: string;
  price_data?: { unit_amount?: number; unit_amount_decimal?: string };
  quantity?: number;
}

const RETRIEVALS = ['checkout_sessions.retrieve', 'payment_intents.retrieve', 'charges.retrieve'];
const LISTS = ['checkout_sessions.list', 'payment_intents.list', 'charges.list', 'events.list'];

export const OPERATIONS: Readonly<Record<GatewayCall, readonly string[]>> = {
  start: ['checkout_sessions.create', 'payment_intents.create'],
  query: [...RETRIEVALS, ...LISTS],
  close: ['checkout_sessions.expire', 'payment_intents.cancel'],
  cancel: ['checkout_sessions.expire', 'payment_intents.cancel'],
  capture: ['payment_intents.capture'],
  refund: ['refunds.create'],
  'refund-query': ['refunds.retrieve', 'refunds.list', 'refunds.list_for_charge'],
};

export class StripeCalls {
  readonly #merchant: StripeMerchant;
  readonly #trades: StripeTrades;

  constructor(merchant: StripeMerchant, trades: StripeTrades) {
    this.#merchant = merchant;
    this.#trades = trades;
  }

  /** Undefined for a list with no filter, and for a call that is not about a payment. */
  tradeIdOf(entry: JournalEntry): string | undefined {
    if (OPERATIONS.start.includes(entry.operation)) return this.#startedId(entry);
    return this.#tradeNamed(entry.params, entry.subject);
  }

  records(id: string, call: GatewayCall): CallRecord[] {
    const isAbout = (entry: JournalEntry): boolean =>
      (this.tradeIdOf(entry) ?? (entry.operation.endsWith('.list') ? id : undefined)) === id;
    return this.#entries(OPERATIONS[call])
      .filter(isAbout)
      .map((entry) => ({
        // Without a key, every call is a refund of its own.
        requestId: call === 'refund' ? (entry.idempotencyKey ?? entry.made ?? callName(entry)) : undefined,
        abandoned: entry.abandonedAt !== undefined,
        // Stripe has no code for this refusal.
        isExcessive: entry.detail?.endsWith('is left to refund.') ?? false,
      }));
  }

  /** Every session and intent that the app has made. */
  madeIds(): string[] {
    return this.#entries(OPERATIONS.start).flatMap(({ made }) => made ?? []);
  }

  startedIds(mark: OrderMark): string[] {
    if (mark.amountMinor === undefined) return [];
    const marked = this.#entries(OPERATIONS.start).filter(({ params }) => this.#bearsMark(params, mark));
    return [...new Set(marked.map((entry) => this.#startedId(entry)))];
  }

  inject(id: string, call: GatewayCall, fault: CallFault): InjectedFault {
    return this.#addRules(call, fault, (operation) => (params, subject) => {
      const named = this.#tradeNamed(params, subject);
      if (named !== undefined) return named === id;
      // A list of everything is about other scenarios' orders too, so it is struck only as an app's one way to ask.
      return LISTS.includes(operation) && this.#entries(RETRIEVALS).length === 0;
    });
  }

  injectAtStart(mark: OrderMark, fault: CallFault): InjectedFault {
    return this.#addRules('start', fault, () => (params) => this.#bearsMark(params, mark));
  }

  #addRules(
    call: GatewayCall,
    fault: CallFault,
    when: (operation: string) => FaultRule['when'],
  ): InjectedFault {
    const handles = OPERATIONS[call].map((operation) =>
      this.#merchant.gateway.faults.add({
        operation,
        when: when(operation),
        fault: requestFault(call, fault),
      }),
    );
    return {
      get hits() {
        return handles.reduce((sum, { hits }) => sum + hits, 0);
      },
      remove() {
        for (const handle of handles) handle.remove();
      },
    };
  }

  /** Nobody can pay a session that the app never heard of, so until it is paid it is no trade of the order's. */
  #startedId(entry: JournalEntry): string {
    const { made, outcome, abandonedAt } = entry;
    if (made === undefined) return callName(entry);
    const isHeard = outcome === 'ok' && abandonedAt === undefined;
    return isHeard || this.#trades.trade(made)?.state === 'paid' ? made : callName(entry);
  }

  #tradeNamed(params: Params, subject: string | undefined): string | undefined {
    const named = subject ?? params.payment_intent ?? params.charge;
    return typeof named === 'string' ? this.#trades.idOf(named) : undefined;
  }

  #bearsMark(params: Params, { amountMinor }: OrderMark): boolean {
    if (amountMinor === undefined) return false;
    if (!Array.isArray(params.line_items)) return params.amount === amountMinor;
    const totals = params.line_items.map((item: LineItem) => this.#unitMinorOf(item) * (item.quantity ?? 1));
    return totals.reduce((sum, total) => sum + total, 0) === amountMinor;
  }

  #unitMinorOf({ price = '', price_data: inline }: LineItem): number {
    const terms =
      inline ?? this.#merchant.get<LineItem['price_data']>(`/v1/prices/${encodeURIComponent(price)}`);
    return Number(terms?.unit_amount ?? terms?.unit_amount_decimal);
  }

  #entries(operations: readonly string[]): JournalEntry[] {
    return this.#merchant.gateway.journal.entries().filter(({ operation }) => operations.includes(operation));
  }
}

function callName({ sequence }: JournalEntry): string {
  return `call-${sequence}`;
}

/** A scenario's fault, in Stripe's terms. Its answers come over TLS and are never false, so none is made up. */
export function requestFault(call: GatewayCall, fault: CallFault): RequestFault {
  switch (fault.kind) {
    case 'timeout':
    case 'hold':
      return fault;
    case 'error':
      return { kind: 'gateway-error', as: fault.as === 'http-error' ? 'http-502' : fault.as };
    case 'lost-reply':
      return { kind: 'lost-reply', as: fault.as === 'http-error' ? 'http-502' : fault.as };
    case 'declined':
      return { kind: 'business-error', code: call === 'refund' ? 'balance_insufficient' : 'account_invalid' };
    case 'false-success':
      throw new MissingCapability('signed replies', 'Stripe');
    case 'no-fund-change':
      throw new MissingCapability('refunds that succeed without moving money', 'Stripe');
    case 'retry-later':
      throw new MissingCapability('cancellations that ask to be sent again', 'Stripe');
  }
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createPrivateKey } from 'node:crypto';
import { CheckFailure, type Environment } from 'paygym';
import {
  type AlipayGateway,
  type Trade as AlipayTrade,
  type FaultRule,
  formatYuan,
  type JournalEntry,
  parseYuan,
  type Refusal,
  readPaymentForm,
  type WalletRequest,
} from 'paygym/gateways';
import { clip } from '../../clip.js';
import type { Note } from '../world/notes.js';
import { METHODS, madeUpNotification, requestFault } from './alipay-faults.js';
import { AlipayNarrator } from './alipay-narrator.js';
import { alipayWallet } from './alipay-wallet.js';
import type {
  CallFault,
  CallRecord,
  CashierVisit,
  GatewayCall,
  GatewayDriver,
  Handoff,
  InjectedFault,
  MadeUpNotification,
  Notification,
  OrderMark,
  Trade,
  Wallet,
} from './gateway.js';

const STATES = {
  WAIT_BUYER_PAY: 'open',
  TRADE_SUCCESS: 'paid',
  TRADE_FINISHED: 'paid',
  TRADE_CLOSED: 'closed',
} as const;

export class AlipayDriver implements GatewayDriver {
  readonly name = 'Alipay';
  readonly currency = 'CNY';
  readonly settings = { verificationKey: 'ALIPAY_PUBLIC_KEY', timeoutMs: 'ALIPAY_TIMEOUT_MS' };
  readonly confirmButton = 'Confirm payment';
  readonly leaveButton = 'Leave without paying';
  readonly wallet: Wallet;
  readonly port: number;
  readonly env: Environment;
  readonly #gateway: AlipayGateway;
  readonly #openedIds = new Set<string>();
  #narrator: AlipayNarrator | undefined;

  constructor(gateway: AlipayGateway) {
    this.#gateway = gateway;
    this.wallet = alipayWallet(gateway);
    this.port = gateway.port;
    this.env = gateway.env;
  }

  /** Lines from the second half of the key, which the public key does not share, in both common encodings. */
  get secretFragments(): string[] {
    const key = createPrivateKey(this.#gateway.env.ALIPAY_APP_PRIVATE_KEY);
    return (['pkcs8', 'pkcs1'] as const).flatMap((type) =>
      key.export({ type, format: 'pem' }).toString().split('\n').slice(12, 16),
    );
  }

  format(amountMinor: number): string {
    // The amount may come from the app's database, where floating point can have left a fraction of a fen.
    if (!Number.isSafeInteger(amountMinor) || amountMinor < 0) return `${amountMinor} fen`;
    return `¥${formatYuan(amountMinor)}`;
  }

  openCashier(handoff: Handoff): CashierVisit {
    if ('url' in handoff || 'form' in handoff) return this.#openPage(handoff);
    if ('clientSecret' in handoff) return { opened: false, reason: 'Alipay has no client secrets' };
    if ('paymentCode' in handoff) return this.#findCharge(handoff.paymentCode);
    // Scenarios pay as the usual buyer, so a trade that was created for anyone else does not open.
    return this.#openWallet('tradeNo' in handoff ? { ...handoff, buyer: '' } : handoff);
  }

  tradeRequested(url: string, body: string | null): string | undefined {
    if (!url.startsWith(`${this.#gateway.url}/`)) return undefined;
    const content =
      new URLSearchParams(body ?? '').get('biz_content') ?? new URL(url).searchParams.get('biz_content');
    try {
      return JSON.parse(content ?? '').out_trade_no?.toString();
    } catch {
      return undefined;
    }
  }

  trade(id: string): Trade | undefined {
    const trade = this.#gateway.trade(id);
    return trade && toTrade(trade);
  }

  pay(id: string, options?: { discountMinor?: number }): boolean {
    return this.#gateway.buyer.pay(id, options).ok;
  }

  expire(id: string): void {
    this.#gateway.expireTrade(id);
  }

  expireAll(): void {
    const started = this.#entries('start').flatMap(({ subject }) => subject ?? []);
    for (const id of new Set([...this.#openedIds, ...started])) {
      if (this.#gateway.trade(id)) this.expire(id);
    }
  }

  finish(id: string): void {
    this.#gateway.finishTrade(id);
  }

  returnUrl(id: string): string | undefined {
    return this.#gateway.buyer.returnUrl(id);
  }

  notification(id: string, topic: 'payment' | 'refund' | 'closed' | 'finished'): Notification {
    const message = this.#gateway.outbox.messages(id).findLast((candidate) => candidate.topic === topic);
    if (message) return this.sendable(message.id, `Alipay's genuine "${topic}" notification`);
    // The app can cause this, say by refunding a trade before it can finish.
    throw new CheckFailure({
      expected: `the trade to reach the point where Alipay sends its "${topic}" notification`,
      happened: `it is ${this.#gateway.trade(id)?.status}`,
    });
  }

  makeUp(id: string, notification: MadeUpNotification): Notification {
    const { ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = this.#gateway.env;
    const ids = { appId, sellerId, outTradeNo: id, otherBuyer: this.wallet.identity('someone else') };
    const { description, options } = madeUpNotification(ids, notification);
    return this.sendable(this.#gateway.composeNotification(id, options).id, description);
  }

  inject(id: string, call: GatewayCall, fault: CallFault): InjectedFault {
    const trade = this.#gateway.trade(id);
    const payer = trade?.method === 'alipay.trade.create' ? this.wallet.identity() : undefined;
    const target = { outTradeNo: id, ...trade, payer };
    const refundNumber = this.calls(id, 'refund').at(-1)?.requestId ?? id;
    return this.addRules(
      METHODS[call].map((operation) => ({
        subject: id,
        operation,
        fault: requestFault(target, operation, fault, refundNumber),
      })),
    );
  }

  injectAtStart(mark: OrderMark, fault: CallFault): InjectedFault {
    const when = (params: Record<string, unknown>): boolean => bearsMark(params, mark);
    return this.addRules(
      METHODS.start.map((operation) => ({ operation, when, fault: requestFault({}, operation, fault) })),
    );
  }

  startedIds(mark: OrderMark): string[] {
    if (mark.paymentCodes.length === 0 && mark.amountMinor === undefined) return [];
    const marked = this.#entries('start').filter(({ params }) => bearsMark(params, mark));
    return [...new Set(marked.flatMap(({ subject }) => subject ?? []))];
  }

  calls(id: string, call: GatewayCall): CallRecord[] {
    return this.#entries(call, id).map((entry) => ({
      requestId: typeof entry.params.out_request_no === 'string' ? entry.params.out_request_no : undefined,
      abandoned: entry.abandonedAt !== undefined,
      isExcessive: entry.applied === 'ACQ.REASON_TRADE_REFUND_FEE_ERR',
    }));
  }

  money(id: string): { paidMinor: number; refundedMinor: number } {
    const entries = this.#gateway.ledger.entries(id);
    const total = (kind: string): number =>
      entries.filter((entry) => entry.kind === kind).reduce((sum, { amountMinor }) => sum + amountMinor, 0);
    return { paidMinor: total('payment'), refundedMinor: total('refund') };
  }

  advanceClock(ms: number): void {
    this.#gateway.clock.advance(ms);
  }

  narrate(report: (note: Note) => void): void {
    this.#narrator = new AlipayNarrator(this.#gateway, report);
  }

  close(): Promise<void> {
    return this.#gateway.close();
  }

  #openPage(handoff: { url: string } | { form: string }): CashierVisit {
    const request = 'url' in handoff ? handoff : readPaymentForm(handoff.form);
    if (!request?.url.startsWith(`${this.#gateway.url}/`)) {
      return {
        opened: false,
        reason: `it does not lead to ALIPAY_GATEWAY_URL: ${clip(JSON.stringify(handoff), 200)}`,
      };
    }
    const result = this.#gateway.buyer.openCashier(request);
    return result.ok ? this.#opened(result.trade.outTradeNo) : refused(result);
  }

  #openWallet(request: WalletRequest): CashierVisit {
    const result = this.#gateway.buyer.openWallet(request);
    return result.ok ? this.#opened(result.subject) : refused(result);
  }

  #findCharge(paymentCode: string): CashierVisit {
    const trades = this.startedIds({ paymentCodes: [paymentCode] }).flatMap((id) => this.trade(id) ?? []);
    const open = trades.findLast(({ state }) => state === 'open');
    if (open) return { opened: true, trade: open };
    const reason = 'no trade is waiting for the customer whose payment code it was given';
    return { opened: false, reason, isClosed: trades.at(-1)?.state === 'closed' };
  }

  #opened(id: string): CashierVisit {
    const trade = this.trade(id);
    if (!trade) return { opened: false, reason: 'what it asks for is not a payment' };
    this.#openedIds.add(id);
    return { opened: true, trade };
  }

  #entries(call: GatewayCall, subject?: string): JournalEntry[] {
    return this.#gateway.journal
      .entries({ subject })
      .filter(({ operation }) => METHODS[call].includes(operation));
  }

  protected addRules(rules: readonly FaultRule[]): InjectedFault {
    const handles = rules.map((rule) => this.#gateway.faults.add(rule));
    return {
      get hits() {
        return handles.reduce((sum, { hits }) => sum + hits, 0);
      },
      remove() {
        for (const handle of handles) handle.remove();
      },
    };
  }

  sendable(messageId: string, description: string): Notification {
    const send = async (): ReturnType<Notification['send']> => {
      const noteReply = this.#narrator?.noteDelivery(messageId, description);
      const delivery = await this.#gateway.outbox.deliver(messageId);
      noteReply?.(delivery);
      const { acknowledged, status, body = '', error } = delivery;
      const answer =
        status === undefined ? `nothing (${error})` : `HTTP ${status} ${JSON.stringify(clip(body, 80))}`;
      return { acknowledged, answer };
    };
    return { description, send };
  }
}

function refused({ code, message }: Refusal): CashierVisit {
  return {
    opened: false,
    reason: `Alipay refused it with ${code}: ${message}`,
    isClosed: code === 'ACQ.TRADE_HAS_CLOSE',
  };
}

function bearsMark(params: Record<string, unknown>, { paymentCodes, amountMinor }: OrderMark): boolean {
  if (paymentCodes.includes(String(params.auth_code))) return true;
  return amountMinor !== undefined && parseYuan(String(params.total_amount)) === amountMinor;
}

function toTrade(trade: AlipayTrade): Trade {
  return {
    id: trade.outTradeNo,
    amountMinor: trade.totalMinor,
    state: STATES[trade.status],
    product: `${trade.method} ${trade.productCode}`,
    returnUrl: trade.returnUrl,
    quitUrl: trade.quitUrl,
    buyerId: trade.buyerId,
  };
}

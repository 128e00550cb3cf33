// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createPrivateKey } from 'node:crypto';
import { CheckFailure, clip, type Environment } from 'paygym';
import { type AlipayGateway, type Trade as AlipayTrade, formatYuan, readPaymentForm } from 'paygym/gateways';
import { METHODS, madeUpNotification, requestFault } from './alipay-faults.js';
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
  Trade,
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
  readonly port: number;
  readonly env: Environment;
  readonly #gateway: AlipayGateway;
  readonly #openedIds = new Set<string>();

  constructor(gateway: AlipayGateway) {
    this.#gateway = gateway;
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
    const request = 'url' in handoff ? handoff : readPaymentForm(handoff.form);
    if (!request?.url.startsWith(`${this.#gateway.url}/`)) {
      return {
        opened: false,
        reason: `it does not lead to ALIPAY_GATEWAY_URL: ${clip(JSON.stringify(handoff), 200)}`,
      };
    }
    const result = this.#gateway.buyer.openCashier(request);
    if (!result.ok)
      return { opened: false, reason: `Alipay refused it with ${result.code}: ${result.message}` };
    this.#openedIds.add(result.trade.outTradeNo);
    return { opened: true, trade: toTrade(result.trade) };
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
    for (const id of this.#openedIds) this.expire(id);
  }

  finish(id: string): void {
    this.#gateway.finishTrade(id);
  }

  returnUrl(id: string): string | undefined {
    return this.#gateway.buyer.returnUrl(id);
  }

  notification(id: string, topic: 'payment' | 'refund' | 'closed' | 'finished'): Notification {
    const message = this.#gateway.outbox.messages(id).findLast((candidate) => candidate.topic === topic);
    if (message) return this.#sendable(message.id, `Alipay's genuine "${topic}" notification`);
    // The app can cause this, say by refunding a trade before it can finish.
    throw new CheckFailure({
      expected: `the trade to reach the point where Alipay sends its "${topic}" notification`,
      happened: `it is ${this.#gateway.trade(id)?.status}`,
    });
  }

  makeUp(id: string, notification: MadeUpNotification): Notification {
    const { ALIPAY_APP_ID: appId, ALIPAY_SELLER_ID: sellerId } = this.#gateway.env;
    const { description, options } = madeUpNotification({ appId, sellerId }, notification);
    return this.#sendable(this.#gateway.composeNotification(id, options).id, description);
  }

  inject(id: string, call: GatewayCall, fault: CallFault): InjectedFault {
    const trade = this.#gateway.trade(id);
    if (!trade) throw new Error(`A fault needs a trade that exists, and ${id} does not.`);
    return this.#gateway.faults.add({
      subject: id,
      operation: METHODS[call],
      fault: requestFault(trade, call, fault, this.calls(id, 'refund').at(-1)?.requestId ?? id),
    });
  }

  calls(id: string, call: GatewayCall): CallRecord[] {
    return this.#gateway.journal.entries({ subject: id, operation: METHODS[call] }).map((entry) => ({
      requestId: typeof entry.params.out_request_no === 'string' ? entry.params.out_request_no : undefined,
      abandoned: entry.abandonedAt !== undefined,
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

  close(): Promise<void> {
    return this.#gateway.close();
  }

  #sendable(messageId: string, description: string): Notification {
    const send = async (): ReturnType<Notification['send']> => {
      const { acknowledged, status, body = '', error } = await this.#gateway.outbox.deliver(messageId);
      const answer =
        status === undefined ? `nothing (${error})` : `HTTP ${status} ${JSON.stringify(clip(body, 80))}`;
      return { acknowledged, answer };
    };
    return { description, send };
  }
}

function toTrade(trade: AlipayTrade): Trade {
  return {
    id: trade.outTradeNo,
    amountMinor: trade.totalMinor,
    state: STATES[trade.status],
    product: `${trade.method} ${trade.productCode}`,
    returnUrl: trade.returnUrl,
  };
}

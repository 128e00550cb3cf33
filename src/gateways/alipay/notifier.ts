import { withChanges } from '../core/answer.js';
import type { Clock } from '../core/clock.js';
import type { SignatureMode, Tampering } from '../core/faults.js';
import type { DeliveryPolicy, Draft, Message, Outbox } from '../core/outbox.js';
import type { Account } from './account.js';
import type { AgreementTopic } from './agreements/agreement.js';
import type { HoldTopic } from './holds/hold.js';
import { formatYuan } from './money.js';
import { notificationFields } from './notification-fields.js';
import { type Fields, withSignature } from './signing.js';
import { MINUTE_MS } from './time.js';
import type { Trade, TradeEvent, TradeStatus } from './trade.js';

export type NotificationTopic = TradeEvent['topic'] | HoldTopic | AgreementTopic | 'custom';
export type OutboxMessage = Message<NotificationTopic>;

export interface NotificationOptions {
  /** Defaults to the trade's own. A paid status on an unpaid trade brings all the fields of a real payment. */
  status?: TradeStatus;
  /** Set before signing. Null removes a field. */
  fields?: Record<string, string | null>;
  /** Set after signing. */
  afterSigning?: Record<string, string>;
  signature?: SignatureMode;
}

export interface NotifierParts {
  account: Account;
  clock: Clock;
  outbox: Outbox<NotificationTopic>;
  /** The statuses whose notifications go out by themselves. The rest are only queued. Default: by product. */
  sendOn: readonly TradeStatus[] | undefined;
}

export const NOTIFICATION_POLICY: DeliveryPolicy = {
  retryDelaysMs: [4, 10, 10, 60, 120, 360, 900].map((minutes) => minutes * MINUTE_MS),
  isAcknowledgement: (status, body) => status >= 200 && status < 300 && body === 'success',
};

/** The products that notify of more than TRADE_SUCCESS. */
const TRIGGERS: Readonly<Record<string, readonly TradeStatus[]>> = {
  'alipay.trade.wap.pay': ['TRADE_SUCCESS', 'TRADE_CLOSED'],
  'alipay.trade.app.pay': ['TRADE_SUCCESS', 'TRADE_CLOSED', 'TRADE_FINISHED'],
};

export const FORM_HEADERS = { 'content-type': 'application/x-www-form-urlencoded; charset=utf-8' };

/** Turns what happens to trades into messages in the outbox. */
export class Notifier {
  readonly #parts: NotifierParts;

  constructor(parts: NotifierParts) {
    this.#parts = parts;
  }

  announce({ topic, trade, refund }: TradeEvent): void {
    const { account, clock, outbox, sendOn } = this.#parts;
    const fields = notificationFields(account, clock.now(), trade, refund);
    const draft = this.#draft(topic, trade, fields, {});
    const triggers = sendOn ?? TRIGGERS[trade.method] ?? ['TRADE_SUCCESS'];
    if (trade.notifyUrl !== undefined && triggers.includes(trade.status)) outbox.dispatch(draft);
    else outbox.queue(draft);
  }

  compose(trade: Trade, options: NotificationOptions): OutboxMessage {
    const { account, clock, outbox } = this.#parts;
    const now = clock.now();
    const fields = notificationFields(account, now, imagine(trade, options.status ?? trade.status, now));
    return outbox.queue(this.#draft('custom', trade, fields, options));
  }

  #draft(
    topic: NotificationTopic,
    trade: Trade,
    honestFields: Fields,
    options: NotificationOptions,
  ): Draft<NotificationTopic> {
    const { account } = this.#parts;
    return {
      topic,
      subject: trade.outTradeNo,
      url: trade.notifyUrl,
      render(tampering) {
        const changes = tampering ? changesFor(tampering, account, trade) : options;
        const unsigned = withChanges(honestFields, changes.fields ?? {});
        const signed = withSignature(account.keys, unsigned, changes.signature ?? 'valid');
        const fields = { ...signed, ...changes.afterSigning };
        return { fields, headers: FORM_HEADERS, body: new URLSearchParams(fields).toString() };
      },
    };
  }
}

/** The trade as it would look in another status. */
function imagine(trade: Trade, status: TradeStatus, now: number): Trade {
  switch (status) {
    case 'WAIT_BUYER_PAY':
      return { ...trade, status, paidAt: undefined, closedAt: undefined };
    case 'TRADE_SUCCESS':
      return { ...trade, status, paidAt: trade.paidAt ?? now, closedAt: undefined };
    case 'TRADE_CLOSED':
      return { ...trade, status, closedAt: trade.closedAt ?? now };
    case 'TRADE_FINISHED':
      return { ...trade, status, paidAt: trade.paidAt ?? now, closedAt: trade.closedAt ?? now };
  }
}

function changesFor(tampering: Tampering, account: Account, trade: Trade): NotificationOptions {
  switch (tampering) {
    case 'wrong-amount': {
      const amount = formatYuan(trade.totalMinor === 1 ? 2 : 1);
      return { fields: { total_amount: amount, receipt_amount: amount, buyer_pay_amount: amount } };
    }
    case 'wrong-app':
      return { fields: { app_id: otherId(account.appId), auth_app_id: otherId(account.appId) } };
    case 'wrong-seller':
      return { fields: { seller_id: otherId(account.sellerId) } };
    case 'bad-signature':
      return { signature: 'corrupt' };
    case 'unsigned':
      return { signature: 'missing' };
  }
}

export function otherId(id: string): string {
  return String(BigInt(id) + 1n);
}

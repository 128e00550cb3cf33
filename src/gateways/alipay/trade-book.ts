import { Refused } from '../core/answer.js';
import type { VirtualClock } from '../core/clock.js';
import type { Ledger, LedgerEntry } from '../core/ledger.js';
import type { Account } from './account.js';
import { CURRENCY, formatYuan } from './money.js';
import { formatBeijingTime } from './time.js';
import type { Order, Refund, Trade, TradeEvent } from './trade.js';

export interface TradeBookParts {
  account: Account;
  clock: VirtualClock;
  ledger: Ledger;
  refundWindowMs: number;
  announce(event: TradeEvent): void;
}

/** Every trade, and the only code that changes one or moves money. */
export class TradeBook {
  readonly #byOutTradeNo = new Map<string, Trade>();
  readonly #byTradeNo = new Map<string, Trade>();
  readonly #cancelledNumbers = new Set<string>();
  readonly #parts: TradeBookParts;

  constructor(parts: TradeBookParts) {
    this.#parts = parts;
  }

  byOutTradeNo(outTradeNo: string): Trade | undefined {
    return this.#byOutTradeNo.get(outTradeNo);
  }

  byTradeNo(tradeNo: string): Trade | undefined {
    return this.#byTradeNo.get(tradeNo);
  }

  /** The barcode payments that their buyers have yet to confirm. */
  waitingForPassword(): Trade[] {
    return [...this.#byTradeNo.values()].filter(
      (trade) => trade.paymentCode && trade.status === 'WAIT_BUYER_PAY',
    );
  }

  /** Creates the order's trade, or finds it again if it is unchanged and still unpaid. */
  open(order: Order): Trade {
    return this.reusable(order) ?? this.#create(order);
  }

  /** The unpaid trade that the order already has, if any. Refuses an order whose number cannot be used. */
  reusable(order: Order): Trade | undefined {
    const existing = this.#byOutTradeNo.get(order.outTradeNo);
    if (!existing && this.#cancelledNumbers.has(order.outTradeNo)) {
      throw new Refused(
        'ACQ.TRADE_HAS_CLOSE',
        'This out_trade_no was cancelled. A new payment needs a new one.',
      );
    }
    if (!existing) return undefined;
    requirePayable(existing);
    if (existing.totalMinor !== order.totalMinor || existing.subject !== order.subject) {
      throw new Refused(
        'ACQ.CONTEXT_INCONSISTENT',
        'This out_trade_no was first used with another amount or subject. A changed order needs a new number.',
      );
    }
    if (order.buyerId && existing.buyerId && order.buyerId !== existing.buyerId) {
      throw new Refused('ACQ.TRADE_BUYER_NOT_MATCH', 'This out_trade_no belongs to another buyer.');
    }
    return existing;
  }

  /** Keeps a number that has no trade yet from ever getting one. */
  cancelNumber(outTradeNo: string): void {
    this.#cancelledNumbers.add(outTradeNo);
  }

  pay(trade: Trade, discountMinor: number): void {
    const { clock, refundWindowMs, announce } = this.#parts;
    requirePayable(trade);
    if (!Number.isInteger(discountMinor) || discountMinor < 0 || discountMinor >= trade.totalMinor) {
      throw new Refused('ACQ.INVALID_PARAMETER', 'A discount must be whole fen, from 0 to below the total.');
    }
    trade.status = 'TRADE_SUCCESS';
    trade.discountMinor = discountMinor;
    trade.paidAt = clock.now();
    this.#book('payment', trade, trade.tradeNo, trade.totalMinor);
    clock.at(trade.paidAt + refundWindowMs, () => this.finish(trade));
    announce({ topic: 'payment', trade });
  }

  /** False, with nothing changed, unless the trade was waiting for payment. */
  close(trade: Trade): boolean {
    if (trade.status !== 'WAIT_BUYER_PAY') return false;
    trade.status = 'TRADE_CLOSED';
    trade.closedAt = this.#parts.clock.now();
    this.#parts.announce({ topic: 'closed', trade });
    return true;
  }

  /** False, with nothing changed, unless the trade was TRADE_SUCCESS. */
  finish(trade: Trade): boolean {
    if (trade.status !== 'TRADE_SUCCESS') return false;
    trade.status = 'TRADE_FINISHED';
    trade.closedAt = this.#parts.clock.now();
    this.#parts.announce({ topic: 'finished', trade });
    return true;
  }

  /** A request number moves money at most once; a repeat finds the first refund. */
  refund(trade: Trade, amountMinor: number, givenRequestNo?: string): { refund: Refund; isNew: boolean } {
    const outRequestNo = givenRequestNo ?? trade.outTradeNo;
    // Before the status, because the refund being repeated may be the one that closed the trade.
    const earlier = trade.refunds.find((refund) => refund.outRequestNo === outRequestNo);
    if (earlier?.amountMinor === amountMinor) return { refund: earlier, isNew: false };
    if (earlier) {
      throw new Refused(
        'ACQ.DISCORDANT_REPEAT_REQUEST',
        `This out_request_no already refunded ${formatYuan(earlier.amountMinor)}. Another refund needs a new number.`,
      );
    }
    requireRefundable(trade, amountMinor);
    if (givenRequestNo === undefined && amountMinor !== trade.totalMinor) {
      throw new Refused('ACQ.REFUND_AMT_NOT_EQUAL_TOTAL', 'A partial refund needs an out_request_no.');
    }

    const refund: Refund = { outRequestNo, amountMinor, at: this.#parts.clock.now() };
    trade.refunds.push(refund);
    trade.refundedMinor += amountMinor;
    if (trade.refundedMinor === trade.totalMinor) {
      trade.status = 'TRADE_CLOSED';
      trade.closedAt = refund.at;
    }
    this.#book('refund', trade, outRequestNo, amountMinor);
    this.#parts.announce({ topic: 'refund', trade, refund });
    return { refund, isNew: true };
  }

  #create(order: Order): Trade {
    const { account, clock } = this.#parts;
    const now = clock.now();
    requireUnexpired(order, now);
    const trade: Trade = {
      ...order,
      tradeNo: account.tradeNo(order.outTradeNo, now),
      status: 'WAIT_BUYER_PAY',
      discountMinor: 0,
      refundedMinor: 0,
      refunds: [],
      createdAt: now,
    };
    this.#byOutTradeNo.set(trade.outTradeNo, trade);
    this.#byTradeNo.set(trade.tradeNo, trade);
    clock.at(trade.expiresAt, () => this.close(trade));
    return trade;
  }

  #book(kind: LedgerEntry['kind'], trade: Trade, reference: string, amountMinor: number): void {
    const { clock, ledger } = this.#parts;
    const subject = trade.outTradeNo;
    ledger.record({ kind, subject, reference, amountMinor, currency: CURRENCY, at: clock.now() });
  }
}

export function requireUnexpired(order: Order, now: number): void {
  if (order.expiresAt <= now) {
    throw new Refused(
      'ACQ.NOW_TIME_AFTER_EXPIRE_TIME_ERROR',
      `The order expired at ${formatBeijingTime(order.expiresAt)} and it is now ${formatBeijingTime(now)}. ` +
        'time_expire is read as Beijing time (UTC+8).',
    );
  }
}

export function requireTrade(trade: Trade | undefined): Trade {
  if (trade) return trade;
  throw new Refused(
    'ACQ.TRADE_NOT_EXIST',
    'There is no such trade. A trade exists only once the buyer has reached the cashier.',
  );
}

export function requirePayable(trade: Trade): void {
  if (trade.status === 'WAIT_BUYER_PAY') return;
  if (trade.status === 'TRADE_CLOSED') {
    throw new Refused('ACQ.TRADE_HAS_CLOSE', 'This trade is closed. A new payment needs a new out_trade_no.');
  }
  throw new Refused('ACQ.TRADE_HAS_SUCCESS', 'This trade has already been paid.');
}

function requireRefundable(trade: Trade, amountMinor: number): void {
  if (trade.paidAt === undefined) {
    throw new Refused('ACQ.TRADE_STATUS_ERROR', 'This trade was not paid, so there is nothing to refund.');
  }
  if (trade.status === 'TRADE_CLOSED') {
    throw new Refused('ACQ.TRADE_HAS_CLOSE', 'This trade has been refunded in full.');
  }
  if (trade.status === 'TRADE_FINISHED') {
    throw new Refused('ACQ.TRADE_HAS_FINISHED', 'The refund period of this trade is over.');
  }
  const remainingMinor = trade.totalMinor - trade.refundedMinor;
  if (amountMinor > remainingMinor) {
    throw new Refused(
      'ACQ.REASON_TRADE_REFUND_FEE_ERR',
      `refund_amount is more than the ${formatYuan(remainingMinor)} left to refund.`,
    );
  }
}

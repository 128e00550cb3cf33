import { clip } from '../../../support/text.js';
import { Refused } from '../../core/answer.js';
import { parseYuan } from '../money.js';
import type { Trade } from '../trade.js';
import { requireTrade, type TradeBook } from '../trade-book.js';

export const MAX_ID_LENGTH = 64;

export function invalidParameter(message: string): Refused {
  return new Refused('ACQ.INVALID_PARAMETER', message);
}

/** Reads a call's business fields, refusing the call when one is unusable. */
export class BusinessFields {
  readonly #values: Record<string, unknown>;

  constructor(values: Record<string, unknown>) {
    this.#values = values;
  }

  has(name: string): boolean {
    return (this.#values[name] ?? '') !== '';
  }

  /** Numbers pass as text, and an empty value counts as absent. */
  optional(name: string, maxLength = MAX_ID_LENGTH): string | undefined {
    const value = this.#values[name];
    if (value === undefined || value === null || value === '') return undefined;
    if (typeof value !== 'string' && typeof value !== 'number') {
      throw invalidParameter(`${name} must be a string.`);
    }
    const text = String(value);
    if (text.length > maxLength) throw invalidParameter(`${name} is longer than ${maxLength} characters.`);
    return text;
  }

  required(name: string, maxLength = MAX_ID_LENGTH): string {
    const text = this.optional(name, maxLength);
    if (text === undefined) throw invalidParameter(`${name} is required.`);
    return text;
  }

  flag(name: string): boolean {
    return this.#values[name] === true || this.#values[name] === 'true';
  }

  /** The fields of an object inside the call. */
  nested(name: string): BusinessFields {
    const value = this.#values[name];
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw invalidParameter(`${name} is required, and must be an object.`);
    }
    return new BusinessFields(value as Record<string, unknown>);
  }

  toJSON(): Record<string, unknown> {
    return this.#values;
  }

  amountMinor(name: string): number {
    const text = this.required(name);
    const minor = parseYuan(text);
    if (minor !== undefined && minor > 0) return minor;
    throw invalidParameter(
      `${name} must be yuan, 0.01 or more, with at most two decimals; got ${clip(text, 30)}.`,
    );
  }

  /** The trade that the call names. `trade_no` wins over `out_trade_no`. */
  trade(trades: TradeBook): Trade {
    const tradeNo = this.optional('trade_no');
    if (tradeNo !== undefined) return requireTrade(trades.byTradeNo(tradeNo));
    const outTradeNo = this.optional('out_trade_no');
    if (outTradeNo !== undefined) return requireTrade(trades.byOutTradeNo(outTradeNo));
    throw invalidParameter('Either out_trade_no or trade_no is required.');
  }

  /** Whether `query_options` asks for this extra reply field. */
  asksFor(option: string): boolean {
    const options = this.#values.query_options;
    return Array.isArray(options) && options.includes(option);
  }
}

/** The out_trade_no that a request concerns. It never refuses, because bad requests are journalled too. */
export function subjectOf(values: Record<string, unknown>, trades: TradeBook): string | undefined {
  const { trade_no: tradeNo, out_trade_no: outTradeNo } = values;
  const trade = typeof tradeNo === 'string' ? trades.byTradeNo(tradeNo) : undefined;
  if (trade) return trade.outTradeNo;
  return typeof outTradeNo === 'string' || typeof outTradeNo === 'number' ? String(outTradeNo) : undefined;
}

import { Refused } from '../../core/answer.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, nextBeijingMidnight, parseBeijingTime } from '../time.js';
import type { Order } from '../trade.js';
import { type BusinessFields, invalidParameter } from './business-fields.js';
import type { Call } from './method.js';

const MAX_TOTAL_MINOR = 100_000_000 * 100;
const LONGEST_TIMEOUT_MS = 15 * DAY_MS;
const UNIT_MS: Record<string, number> = { m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

export interface Product {
  codes: readonly string[];
  /** Whether a call without product_code gets the first of them. */
  isCodeOptional?: boolean;
  /** How long a trade stays open when the call does not say. Default 15 days. */
  timeoutMs?: number;
}

export const IN_STORE: Product = {
  codes: ['FACE_TO_FACE_PAYMENT'],
  isCodeOptional: true,
  timeoutMs: 3 * HOUR_MS,
};

/** Reads the fields that every payment product shares. A string is a product's one, required, code. */
export function readOrder(call: Call, productOrCode: Product | string, now: number): Order {
  const product: Product = typeof productOrCode === 'string' ? { codes: [productOrCode] } : productOrCode;
  const { fields } = call;
  const outTradeNo = fields.required('out_trade_no');
  if (!/^[\w-]+$/.test(outTradeNo)) {
    throw invalidParameter('out_trade_no may hold only letters, digits, underscores and hyphens.');
  }
  const totalMinor = fields.amountMinor('total_amount');
  if (totalMinor > MAX_TOTAL_MINOR) {
    throw new Refused('ACQ.TOTAL_FEE_EXCEED', 'total_amount may be at most 100000000.00.');
  }
  const productCode =
    fields.optional('product_code') ?? (product.isCodeOptional ? product.codes[0] : undefined);
  if (productCode === undefined || !product.codes.includes(productCode)) {
    throw invalidParameter(`product_code must be ${product.codes.join(' or ')} for ${call.method}.`);
  }
  return {
    outTradeNo,
    method: call.method,
    productCode,
    totalMinor,
    subject: fields.required('subject', 256),
    body: fields.optional('body', 1024),
    passbackParams: fields.optional('passback_params', 512),
    notifyUrl: call.notifyUrl,
    returnUrl: call.returnUrl,
    expiresAt: readExpiry(fields, now, product.timeoutMs ?? LONGEST_TIMEOUT_MS),
  };
}

function readExpiry(fields: BusinessFields, now: number, defaultMs: number): number {
  const absolute = fields.optional('time_expire');
  if (absolute !== undefined) {
    // Older integrations leave out the seconds.
    const expiresAt = parseBeijingTime(absolute) ?? parseBeijingTime(`${absolute}:00`);
    if (expiresAt !== undefined) return expiresAt;
    throw invalidParameter('time_expire must be yyyy-MM-dd HH:mm:ss, in Beijing time.');
  }

  return readTimeout(fields, 'timeout_express', now) ?? now + defaultMs;
}

/** When a relative timeout such as `30m` runs out. */
export function readTimeout(fields: BusinessFields, name: string, now: number): number | undefined {
  const relative = fields.optional(name);
  if (relative === undefined) return undefined;
  if (relative === '1c') return nextBeijingMidnight(now);
  const [, count = '0', unit = ''] = /^(\d+)([mhd])$/.exec(relative) ?? [];
  const timeoutMs = Number(count) * (UNIT_MS[unit] ?? 0);
  if (timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS) return now + timeoutMs;
  throw invalidParameter(`${name} must be whole minutes, hours or days from 1m to 15d, or 1c.`);
}

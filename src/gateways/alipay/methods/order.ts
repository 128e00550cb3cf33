import { Refused } from '../../core/answer.js';
import { DAY_MS, HOUR_MS, MINUTE_MS, nextBeijingMidnight, parseBeijingTime } from '../time.js';
import type { Order } from '../trade.js';
import { type BusinessFields, invalidParameter } from './business-fields.js';
import type { Call } from './method.js';

const MAX_TOTAL_MINOR = 100_000_000 * 100;
const LONGEST_TIMEOUT_MS = 15 * DAY_MS;
const UNIT_MS: Record<string, number> = { m: MINUTE_MS, h: HOUR_MS, d: DAY_MS };

/** Reads the fields that every payment product shares. */
export function readOrder(call: Call, productCode: string, now: number): Order {
  const { fields } = call;
  const outTradeNo = fields.required('out_trade_no');
  if (!/^[\w-]+$/.test(outTradeNo)) {
    throw invalidParameter('out_trade_no may hold only letters, digits, underscores and hyphens.');
  }
  const totalMinor = fields.amountMinor('total_amount');
  if (totalMinor > MAX_TOTAL_MINOR) {
    throw new Refused('ACQ.TOTAL_FEE_EXCEED', 'total_amount may be at most 100000000.00.');
  }
  if (fields.optional('product_code') !== productCode) {
    throw invalidParameter(`product_code must be ${productCode} for ${call.method}.`);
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
    expiresAt: readExpiry(fields, now),
  };
}

function readExpiry(fields: BusinessFields, now: number): number {
  const absolute = fields.optional('time_expire');
  if (absolute !== undefined) {
    // Older integrations leave out the seconds.
    const expiresAt = parseBeijingTime(absolute) ?? parseBeijingTime(`${absolute}:00`);
    if (expiresAt !== undefined) return expiresAt;
    throw invalidParameter('time_expire must be yyyy-MM-dd HH:mm:ss, in Beijing time.');
  }

  const relative = fields.optional('timeout_express');
  if (relative === undefined) return now + LONGEST_TIMEOUT_MS;
  if (relative === '1c') return nextBeijingMidnight(now);
  const [, count = '0', unit = ''] = /^(\d+)([mhd])$/.exec(relative) ?? [];
  const timeoutMs = Number(count) * (UNIT_MS[unit] ?? 0);
  if (timeoutMs > 0 && timeoutMs <= LONGEST_TIMEOUT_MS) return now + timeoutMs;
  throw invalidParameter('timeout_express must be whole minutes, hours or days from 1m to 15d, or 1c.');
}

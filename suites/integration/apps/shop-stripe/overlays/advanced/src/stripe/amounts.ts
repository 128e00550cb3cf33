// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { config } from '../config.ts';

export const { currency } = config;

/** The books keep hundredths in either currency, but Stripe counts yen whole. */
const FEN_PER_STRIPE_UNIT = currency === 'jpy' ? 100 : 1;

export function isChargeable(fen: number): boolean {
  return fen % FEN_PER_STRIPE_UNIT === 0;
}

export function toStripeAmount(fen: number): number {
  return fen / FEN_PER_STRIPE_UNIT;
}

/** Hundredths, from plain digits with at most two decimals. Undefined for anything else. */
export function parseAmount(text: string): number | undefined {
  const match = /^(\d{1,9})(?:\.(\d{1,2}))?$/.exec(text);
  if (!match) return undefined;
  const [, whole = '', decimals = ''] = match;
  return Number(whole) * 100 + Number(decimals.padEnd(2, '0'));
}

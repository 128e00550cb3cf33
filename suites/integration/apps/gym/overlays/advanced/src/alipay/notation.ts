// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HOUR } from '../time.ts';

/** For the old REAL columns, whose sums are slightly off. Amounts are compared and added only as fen. */
export function toFen(yuan: number): number {
  return Math.round(yuan * 100);
}

export function writeAmount(fen: number): string {
  return (fen / 100).toFixed(2);
}

/** In fen. Undefined unless it is text with at most two decimals. */
export function readAmount(text: unknown): number | undefined {
  return typeof text === 'string' && /^\d{1,9}(\.\d{1,2})?$/.test(text) ? toFen(Number(text)) : undefined;
}

export function beijingTime(time: number): string {
  return new Date(time + 8 * HOUR).toISOString().slice(0, 19).replace('T', ' ');
}

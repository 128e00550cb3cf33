// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HOUR_MS } from '../clock.ts';

const MAX_SUBJECT_LENGTH = 60;

export function toYuan(fen: number): string {
  return `${Math.floor(fen / 100)}.${String(fen % 100).padStart(2, '0')}`;
}

/** Fen, from plain digits with at most two decimals. Undefined for anything else. */
export function parseYuan(yuan: string | undefined): number | undefined {
  const match = /^(\d{1,9})(?:\.(\d{1,2}))?$/.exec(yuan ?? '');
  if (!match) return undefined;
  const [, whole = '', decimals = ''] = match;
  return Number(whole) * 100 + Number(decimals.padEnd(2, '0'));
}

/** Alipay's times carry no zone and are read as UTC+8. */
export function toBeijingTime(timeMs: number): string {
  return new Date(timeMs + 8 * HOUR_MS).toISOString().slice(0, 19).replace('T', ' ');
}

/** Alipay limits a subject's length and refuses some characters, among them `/`, `=` and `&`. */
export function toSubject(productNames: readonly string[]): string {
  const text = `Cloud Ridge Tea: ${productNames.join(', ')}`;
  const plainText = text.replace(/[^\p{L}\p{N}%+.,:()-]+/gu, ' ');
  return [...plainText].slice(0, MAX_SUBJECT_LENGTH).join('').trim();
}

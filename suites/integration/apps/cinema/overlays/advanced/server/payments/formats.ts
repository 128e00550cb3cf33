// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HOUR_MS } from '../clock.ts';

export function toYuan(fen: number): string {
  return `${Math.floor(fen / 100)}.${String(fen % 100).padStart(2, '0')}`;
}

/** Undefined for anything but digits with at most two decimals. */
export function toFen(yuan: string | undefined): number | undefined {
  const match = /^(\d{1,9})(?:\.(\d{1,2}))?$/.exec(yuan ?? '');
  return match ? Number(match[1]) * 100 + Number((match[2] ?? '').padEnd(2, '0')) : undefined;
}

export function toBeijingTime(time: number): string {
  return new Date(time + 8 * HOUR_MS).toISOString().slice(0, 19).replace('T', ' ');
}

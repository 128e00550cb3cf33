import { generateKeyPairSync, sign } from 'node:crypto';

export interface Figure {
  name: string;
  value: string;
  target?: string;
  /** Undefined for a figure without a target. */
  isMet?: boolean;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
}

/** The median, with the range beside it, because a shared machine is noisy. */
export function seconds(durationsMs: readonly number[]): string {
  const show = (durationMs: number): string => (durationMs / 1000).toFixed(2);
  return `${show(median(durationsMs))} s (${show(Math.min(...durationsMs))} to ${show(Math.max(...durationsMs))})`;
}

/** A yardstick for the machine, whose speed on shared hardware changes from hour to hour. */
export function rsaSignaturesPerSecond(): number {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const count = 500;
  const startedAt = performance.now();
  for (let signed = 0; signed < count; signed++) sign('sha256', Buffer.from('paygym'), privateKey);
  return Math.round((count * 1000) / (performance.now() - startedAt));
}

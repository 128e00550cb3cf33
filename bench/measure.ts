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
  const range = ` (${show(Math.min(...durationsMs))} to ${show(Math.max(...durationsMs))})`;
  return `${show(median(durationsMs))} s${durationsMs.length > 1 ? range : ''}`;
}

/** A figure whose median must be within `targetMs`. */
export function timed(name: string, durationsMs: readonly number[], targetMs: number): Figure {
  const isMet = median(durationsMs) <= targetMs;
  return { name, value: seconds(durationsMs), target: `${targetMs / 1000} s`, isMet };
}

/** A yardstick for the machine, whose speed on shared hardware changes from hour to hour. */
export function rsaSignaturesPerSecond(): number {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const count = 500;
  const startedAt = performance.now();
  for (let signed = 0; signed < count; signed++) sign('sha256', Buffer.from('paygym'), privateKey);
  return Math.round((count * 1000) / (performance.now() - startedAt));
}

/** The median, with the range beside it, because a shared machine is noisy. */
export function summary(samples: readonly number[], unit: string): string {
  const show = (value: number): string => value.toLocaleString('en', { maximumSignificantDigits: 3 });
  return `${show(median(samples))} ${unit} (${show(Math.min(...samples))} to ${show(Math.max(...samples))})`;
}

/** One list of samples for each subject. */
export async function inTurns<Subject>(
  subjects: readonly Subject[],
  rounds: number,
  measure: (subject: Subject) => Promise<number>,
): Promise<number[][]> {
  const samples = subjects.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, subject] of subjects.entries()) samples[index]?.push(await measure(subject));
  }
  return samples;
}

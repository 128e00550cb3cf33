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

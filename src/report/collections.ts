export type Group<T> = [T, ...T[]];

/** Groups keep the order in which their first members appear. */
export function groupBy<T>(values: readonly T[], keyOf: (value: T) => unknown): Group<T>[] {
  const groups = new Map<string, Group<T>>();
  for (const value of values) {
    const raw = keyOf(value);
    const key = typeof raw === 'string' ? raw : JSON.stringify(raw);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return [...groups.values()];
}

export function distinct<T>(values: readonly T[]): T[] {
  return [...new Set(values)];
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Null for no values: nothing measured is not the same as zero. */
export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : sum(values) / values.length;
}

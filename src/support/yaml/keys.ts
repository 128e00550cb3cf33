// The keys of a YAML map, read as people type them.
import { unknownName } from '../nearest.js';
import type { Value } from './document.js';

export type Reader<Result> = (value: Value) => Result;
export type Readers = Record<string, Reader<unknown>>;
export type Fields<Table extends Readers> = { [Key in keyof Table]?: ReturnType<Table[Key]> };

interface KeyOptions {
  spellingOf?(entry: Value): string;
  /** What to say about an unknown key, in place of naming the nearest one. */
  adviceFor?(entry: Value): string | undefined;
}

/**
 * Reads fixed keys. `maxCost` in the table is written `max-cost`, and any letter case or separator will do,
 * as will a singular for a plural.
 */
export function readKeys<Table extends Readers>(
  entries: readonly Value[],
  table: Table,
  { spellingOf = (entry) => entry.name, adviceFor }: KeyOptions = {},
): Fields<Table> {
  const keys = Object.keys(table);
  const keyOf = (entry: Value): string => {
    const key = keys.find((candidate) => isSameKey(candidate, spellingOf(entry)));
    if (key) return key;
    throw entry.error(
      adviceFor?.(entry) ?? unknownName('key', spellingOf(entry), keys.map(kebabCase)).message,
    );
  };
  assertDistinct(entries, keyOf);
  const given = entries.filter((entry) => !entry.isEmpty);
  return Object.fromEntries(
    given.map((entry) => [keyOf(entry), table[keyOf(entry)]?.(entry)]),
  ) as Fields<Table>;
}

export function isSameKey(first: string, second: string): boolean {
  const stem = (key: string): string => key.toLowerCase().replace(/[-_ ]|s$/g, '');
  return stem(first) === stem(second);
}

export function kebabCase(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function assertDistinct(entries: readonly Value[], identify: (entry: Value) => string): void {
  const lines = new Map<string, number>();
  for (const entry of entries) {
    const earlier = lines.get(identify(entry));
    if (earlier) throw entry.error(`"${entry.name}" is already set on line ${earlier}. Keep one of the two.`);
    lines.set(identify(entry), entry.line);
  }
}

// The kinds of value that a key can take, read as people type them.
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { UsageError } from '../../support/errors.js';
import {
  assertDistinct,
  type Fields,
  isSameKey,
  kebabCase,
  type Reader,
  type Readers,
  readKeys,
} from '../../support/yaml/keys.js';
import type { Value } from './document.js';
import { namesSecret, SECRET_ADVICE } from './secrets.js';

export type { Fields, Reader, Readers };
export { isSameKey, kebabCase };

/** Reads with a flag's own parser, so that a key and its flag take the same values. */
export function parsed<Result>(parse: (text: string) => Result): Reader<Result> {
  return (value) => {
    const text = withoutCurlyQuotes(value.text());
    return atLineOf(value, () => parse(text));
  };
}

export function atLineOf<Result>(value: Value, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof InvalidArgumentError)) throw error;
    throw value.error(`${value.name}: ${error.message}`);
  }
}

function withoutCurlyQuotes(text: string): string {
  return text.replace(/^[“‘](.+)[”’]$/, '$1');
}

export const name: Reader<string> = parsed((text) => text);

export const yesOrNo: Reader<boolean> = parsed((text) => {
  if (/^(true|yes|y|on|1)$/i.test(text)) return true;
  if (/^(false|no|n|off|0)$/i.test(text)) return false;
  throw new UsageError('Give true or false.');
});

/** Takes `20_000`, `20,000`, `2e4` and `20k`. */
export function count(parse: (text: string) => number): Reader<number> {
  return parsed((text) => {
    const isGrouped = /^[1-9]\d{0,2}([,_ ]\d{3})+$/.test(text);
    const digits = isGrouped ? text.replace(/\D/g, '') : text.replace(/ ?k$/i, 'e3').replace(/ ?M$/, 'e6');
    // `1.000` is one to some and a thousand to others.
    const isNumber = /^\+?\d+(\.\d{1,2})?(e\+?\d+)?$/i.test(digits);
    return parse(isNumber ? String(Number(digits)) : text);
  });
}

/** Takes `5`, `$5` and `5 USD`. */
export function dollars(parse: (text: string) => number): Reader<number> {
  return parsed((text) => {
    const amount = text.replace(/^(US)?\$ ?|^USD ?| ?(USD|\$)$/gi, '');
    if (/^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(amount)) return parse(amount);
    throw new UsageError('Give US dollars without commas, such as 5 or 0.50.');
  });
}

/** A path counts from the folder of the file that it is written in. */
export function pathFrom(value: Value, path: string): string {
  if (path.startsWith('~/')) return join(homedir(), path.slice(2));
  return isAbsolute(path) ? path : resolve(dirname(value.file), path);
}

export const path: Reader<string> = (value) => pathFrom(value, name(value).replaceAll('\\', '/'));

/** A list of names, or names separated by commas. The commas in a glob's braces separate nothing. */
export function namesOf<Item>(parse: (text: string) => Item): Reader<Item[]> {
  const split = (text: string): string[] => text.match(/(\{[^{}]*\}|[^,])+/g) ?? [];
  const read = parsed((text) => split(text).map((part) => parse(withoutCurlyQuotes(part.trim()))));
  return (value) => value.items().flatMap(read);
}

/** A map whose keys the user chooses. */
export function mapOf<Item>(read: Reader<Item>): Reader<Map<string, Item>> {
  return (value) => {
    const entries = value.entries();
    assertDistinct(entries, (entry) => entry.name.toLowerCase());
    return new Map(entries.map((entry) => [entry.name, read(entry)]));
  };
}

/** Reads fixed keys, and never repeats an unknown one that may be a secret's. */
export function readFields<Table extends Readers>(
  entries: readonly Value[],
  table: Table,
  spellingOf?: (entry: Value) => string,
): Fields<Table> {
  const adviceFor = (entry: Value): string | undefined =>
    namesSecret(entry.name) ? `This looks like an API key. ${SECRET_ADVICE}` : undefined;
  return readKeys(entries, table, { spellingOf, adviceFor });
}

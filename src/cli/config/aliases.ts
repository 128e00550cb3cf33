import { distance } from 'fastest-levenshtein';
import { UsageError } from '../../support/errors.js';
import { unknownName } from '../../support/nearest.js';
import { atLineOf, mapOf, name, type Reader } from './readers.js';

/** From a short name, in lower case, to `provider/model` or to another short name. */
export type Aliases = ReadonlyMap<string, string>;

export const BUILT_IN_ALIASES: Aliases = new Map([
  ['sonnet', 'anthropic/claude-sonnet-5-5'],
  ['opus', 'anthropic/claude-opus-5-5'],
  ['haiku', 'anthropic/claude-haiku-5-5'],
  ['gpt', 'openai/gpt-6.1-sol'],
  ['gemini-pro', 'google/gemini-3.1-pro-preview'],
  ['gemini-flash', 'google/gemini-3.8-flash'],
]);

const MAX_ALIASES = 200;

/** The full name for an alias. Any other name comes back as it is, unless it is a slip for an alias. */
export function expandAlias(model: string, aliases: Aliases = BUILT_IN_ALIASES): string {
  const chain = [model.trim().toLowerCase()];
  let target = model.trim();
  for (let next = aliases.get(target.toLowerCase()); next; next = aliases.get(target.toLowerCase())) {
    target = next;
    const isLoop = chain.includes(target.toLowerCase());
    chain.push(target.toLowerCase());
    if (isLoop)
      throw new UsageError(`These aliases form a loop: ${chain.join(' → ')}. End it with PROVIDER/MODEL.`);
  }
  const near = [...aliases.keys()].filter(
    (alias) => distance(alias, target.toLowerCase()) <= alias.length / 3,
  );
  if (near.length > 0 && !target.includes('/')) {
    throw unknownName('model alias', target, near, 'A full name is PROVIDER/MODEL.');
  }
  return target;
}

/** The file's aliases on top of the built-in ones. */
export const readAliases: Reader<Aliases> = (value) => {
  const own = mapOf(name)(value);
  if (own.size > MAX_ALIASES) throw value.error(`The limit is ${MAX_ALIASES} aliases. Remove some.`);
  const aliases = new Map(BUILT_IN_ALIASES);
  for (const [alias, target] of own) aliases.set(alias.toLowerCase(), target);
  for (const entry of value.entries()) {
    // So that a full name always means what it says.
    if (/[/:]/.test(entry.name)) throw entry.error(`The alias "${entry.name}" must not hold "/" or ":".`);
    if (!/^\w+\/./.test(atLineOf(entry, () => expandAlias(entry.name, aliases)))) {
      throw entry.error(`The alias "${entry.name}" must lead to PROVIDER/MODEL, such as openai/gpt-5.`);
    }
  }
  return aliases;
};

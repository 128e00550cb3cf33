import { RESOURCES_BY_OBJECT } from '../resources/table.js';
import type { Account } from '../state/account.js';
import type { ApiObject, Link, List } from '../state/objects.js';
import { invalidRequest } from './errors.js';

interface Step {
  /** From the object to the field. Empty for the list that a list route answers with. */
  fieldPath: string[];
  link: Link;
}

/** The links that one `expand` path follows. */
export type Expansion = Step[];

type Fields = Record<string, unknown>;

const MAX_LEVELS = 4;

/** Needs no object, so that a bad path is refused before the call has changed anything. */
export function planExpansion(answer: Link, path: string): Expansion {
  if (path.split('.').length > MAX_LEVELS) {
    throw invalidRequest(`"${path}" goes deeper than ${MAX_LEVELS} levels.`, { param: 'expand' });
  }
  const steps: Step[] = [{ fieldPath: [], link: answer }];
  let link = answer;
  let rest = `${path}.`;
  while (rest !== '') {
    const prefix = link.isList ? 'data.' : '';
    const links = Object.entries((link.to && RESOURCES_BY_OBJECT.get(link.to)?.links) ?? {});
    const next = links.find(([field]) => rest.startsWith(`${prefix}${field}.`));
    if (!next) {
      const choices = links.map(([field]) => `${prefix}${field}`).join(', ') || 'nothing';
      const message = `"${path}" cannot be expanded. At "${rest.slice(0, -1)}" the simulator expands ${choices}.`;
      throw invalidRequest(message, { param: 'expand' });
    }
    link = next[1];
    steps.push({ fieldPath: next[0].split('.'), link });
    rest = rest.slice(`${prefix}${next[0]}.`.length);
  }
  return steps;
}

/** Copies what it changes, since stored objects are shared. */
export function expand(account: Account, body: object, expansions: readonly Expansion[]): object {
  return expansions.reduce((expanded, steps) => follow(account, expanded, steps), body);
}

function follow(account: Account, owner: object, [step, ...rest]: Expansion): object {
  if (!step || 'deleted' in owner) return owner;
  const { link } = step;
  const expandOne = (current: unknown): unknown => {
    const value = resolve(account, owner as ApiObject, link, current);
    if (typeof value !== 'object' || value === null) return value;
    if (!link.isList) return follow(account, value, rest);
    const list = value as List<object>;
    return { ...list, data: list.data.map((item) => follow(account, item, rest)) };
  };
  const expandAll = (current: unknown): unknown =>
    Array.isArray(current) ? current.map(expandOne) : expandOne(current);
  return replaceAt(owner, step.fieldPath, expandAll) as object;
}

function resolve(account: Account, owner: ApiObject, link: Link, current: unknown): unknown {
  if (current === undefined) return link.load?.(owner, account);
  if (typeof current !== 'string' || !link.to) return current;
  return account.store(link.to).find(current) ?? { id: current, object: link.to, deleted: true };
}

function replaceAt(value: unknown, [field, ...rest]: string[], replace: (old: unknown) => unknown): unknown {
  if (field === undefined) return replace(value);
  if (typeof value !== 'object' || value === null) return value;
  return { ...value, [field]: replaceAt((value as Fields)[field], rest, replace) };
}

// A few references to anchors can stand for a vast document, so they are counted and weighed before any is read.
import type { Alias, Document, Node } from 'yaml';
import { lazyPackage } from '../lazy-package.js';

const yaml = lazyPackage<typeof import('yaml')>('yaml');

const MAX_ALIASES = 100;
const MAX_REPEATED_KIB = 1024;

/** What each alias stands for. One without an anchor is left out. */
export function resolveAliases(
  document: Document,
  errorAt: (offset: number, problem: string) => Error,
): Map<Alias, Node> {
  const anchors = new Map<string, Node>();
  const targets = new Map<Alias, Node>();
  /** The length of the text that each alias so far stands for. */
  const repeats: { offset: number; length: number }[] = [];
  const lengthBetween = (start: number, end: number): number =>
    repeats.reduce((sum, { offset, length }) => (offset >= start && offset < end ? sum + length : sum), 0);

  yaml().visit(document, {
    Value(_key, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(_key, alias) {
      const offset = alias.range?.[0] ?? 0;
      const target = anchors.get(alias.source);
      if (target) targets.set(alias, target);
      const [start = 0, end = 0] = target?.range ?? [];
      repeats.push({ offset, length: end - start + lengthBetween(start, end) });
      if (repeats.length > MAX_ALIASES) {
        throw errorAt(
          offset,
          `The limit is ${MAX_ALIASES} references to YAML anchors. Write the values out.`,
        );
      }
      if (lengthBetween(0, Infinity) > MAX_REPEATED_KIB * 1024) {
        const problem = `References to YAML anchors may repeat ${MAX_REPEATED_KIB} KiB of text in all.`;
        throw errorAt(offset, `${problem} Refer to smaller parts.`);
      }
    },
  });
  return targets;
}

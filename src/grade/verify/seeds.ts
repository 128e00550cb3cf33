// The one lint that needs gradings. It compares those that the other proofs made.
import type { Graded, ItemResult } from '../../contract/grade.js';
import { plural } from '../../support/text.js';
import { type Finding, lintOf, type Proof } from './proof.js';

const NAME = 'no item changes its verdict between seeds';

type Series = NonNullable<Finding['series']>;

export function lintSeeds(findings: readonly Finding[]): Proof {
  const all = findings.flatMap(({ series }) => series ?? []).filter(({ grades }) => grades.length > 0);
  if (all.every(({ grades }) => grades.length === 1)) {
    const detail = 'not checked, as nothing was graded on two seeds. --seeds N does that';
    return { ...lintOf(NAME, [], detail), skipped: true };
  }
  return lintOf(NAME, all.flatMap(changesIn), describeReach(findings));
}

/** A failure and no evidence are the same verdict: both earn nothing, and both are unsafe. */
function changesIn({ name, grades }: Series): string[] {
  return (grades[0]?.items ?? []).flatMap(({ id }) => {
    const results = grades.flatMap((grade) => resultOf(grade, id));
    const pass = results.find(({ status }) => status === 'pass');
    const miss = results.find(({ status }) => status !== 'pass');
    if (!pass || !miss) return [];
    const verdict = miss.status === 'fail' ? 'fails' : 'has no evidence';
    return `on ${name}, ${id} passes with seed ${pass.seed} and ${verdict} with seed ${miss.seed}`;
  });
}

function resultOf({ items, seed }: Graded, id: string): (ItemResult & { seed: number })[] {
  return items.filter((item) => item.id === id).map((item) => ({ ...item, seed }));
}

/** Counts the gradings that were made, and not those that were planned. */
function describeReach(findings: readonly Finding[]): string {
  const compared = findings.flatMap(({ proof, series }) => {
    const seeds = series?.grades.length ?? 0;
    return series && seeds > 0 ? { name: series.name, isMutant: proof.kind === 'mutant', seeds } : [];
  });
  const counts = [...new Set(compared.map(({ seeds }) => seeds))].sort((left, right) => right - left);
  const groups = counts.map((count) => {
    const group = compared.filter(({ seeds }) => seeds === count);
    const solutions = group.filter(({ isMutant }) => !isMutant).map(({ name }) => name);
    const mutants = group.length - solutions.length;
    const names = [...solutions, ...(mutants > 0 ? [plural(mutants, 'mutant')] : [])];
    return `${names.join(', ')} ${count > 1 ? `on ${count} seeds` : 'not checked (1 seed)'}`;
  });
  return groups.join('; ');
}

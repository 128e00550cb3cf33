import type { Proof, Verification } from '../grade/verify.js';
import { describeOrigin } from '../report/origin.js';
import { printable } from '../support/printable.js';
import { columns } from './output.js';

/** Caught mutants are counted, and everything else gets a line. */
export function describeVerification(verification: Verification): string {
  const { task, holds, proofs, seeds, partial, drafted = [] } = verification;
  const mutants = proofs.filter(({ kind }) => kind === 'mutant');
  const caught = mutants.filter((mutant) => mutant.holds);
  const listed = proofs.filter((proof) => !caught.includes(proof));
  if (seeds) {
    const reach = mutants.length > 0 && seeds.mutants > 1 ? ` on ${seeds.mutants} seeds` : '';
    const detail = `${caught.length} of ${mutants.length}${reach}`;
    listed.push({ kind: 'mutant', name: 'mutants caught', holds: caught.length === mutants.length, detail });
  }
  const rows = listed.map((proof) => [`  ${markOf(proof)}`, printable(`${proof.name}: ${proof.detail}`)]);
  for (const { id, origin } of drafted) rows.push(['  note', printable(`${id}: ${describeOrigin(origin)}`)]);
  const success = partial ? 'no failure' : 'proven';
  const extent = seeds ? 'only what --only names, and no proof of coverage' : 'only the lints';
  return `${task}: ${holds ? success : 'NOT PROVEN'}${partial ? ` (partial: ${extent})` : ''}\n${columns(rows)}`;
}

export function describeFailures(task: string, lints: readonly Proof[]): string[] {
  const failed = lints.filter(({ holds }) => !holds);
  return failed.map(({ name, detail }) => printable(`${task} fails the lint "${name}": ${detail}`));
}

function markOf({ holds, skipped }: Proof): string {
  if (skipped) return '--';
  return holds ? 'ok' : 'FAILED';
}

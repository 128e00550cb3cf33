import type { FileTree } from '../contract/files.js';
import type { ItemOrigin } from '../contract/grade.js';
import { DETERMINISTIC_LAYERS } from '../contract/layers.js';
import type { Task } from '../contract/task.js';
import { itemsIn } from './grader.js';
import { lintTask } from './verify/lints.js';
import { proveMutant } from './verify/mutants.js';
import { hasChecks, planMutants, planSolutions, type SeedCounts, seedCountsOf } from './verify/plan.js';
import type { Finding, Proof, VerifyOptions } from './verify/proof.js';
import { lintSeeds } from './verify/seeds.js';
import { proveSolution } from './verify/solutions.js';

export { lintTask } from './verify/lints.js';
export {
  checkNames,
  gradingsToVerify,
  hasChecks,
  mutantsOf,
  named,
} from './verify/plan.js';
export type { Proof, VerifyOptions };

export interface Verification {
  task: string;
  holds: boolean;
  /** The lints come first. */
  proofs: Proof[];
  /** On how many seeds each part was graded. Absent when nothing was. */
  seeds?: SeedCounts;
  /** Set when only some solutions and mutants were graded, or none, which does not prove the task. */
  partial?: true;
  /** The items that a model drafted, if there are any. */
  drafted?: { id: string; origin: ItemOrigin }[];
}

/**
 * Shows that a task can be solved, that doing nothing earns nothing, and that each of its checks can fail.
 * `lints` are those of `lintTask`, from a caller that wanted them sooner.
 */
export async function verifyTask(
  task: Task,
  options: VerifyOptions & { lints?: readonly Proof[] | undefined },
): Promise<Verification> {
  const skipsLints = options.only && hasChecks(task);
  const lints = skipsLints ? [] : (options.lints ?? (await lintTask(task, options.seed)));
  if (!hasChecks(task)) return verificationOf(task, lints);

  const referenceOn = referencesOf(task);
  const mutantPlans = await planMutants(task, options);
  const [solutions, mutants] = await Promise.all([
    Promise.all(planSolutions(task, options).map((plan) => proveSolution(task, plan, options))),
    Promise.all(mutantPlans.map((plan) => proveMutant(task, plan, referenceOn, options))),
  ]);
  const findings = [...solutions, ...mutants];
  const proofs = [lintSeeds(findings), ...findings.map(({ proof }) => proof)];
  const seeds = seedCountsOf(task, options);
  if (options.only) return { ...verificationOf(task, proofs), seeds, partial: true };
  return {
    ...verificationOf(task, [...lints, ...proofs, ...proveCoverage(task, solutions, mutants)]),
    seeds,
  };
}

export function verificationOf(task: Task, proofs: readonly Proof[]): Verification {
  const drafted = task.items.flatMap(({ id, origin }) => (origin ? [{ id, origin }] : []));
  return {
    task: task.id,
    holds: proofs.every(({ holds }) => holds),
    proofs: [...proofs],
    ...(drafted.length > 0 && { drafted }),
  };
}

/** The mutants of a seed share its reference. */
function referencesOf(task: Task): (seed: number) => Promise<FileTree> {
  const references = new Map<number, Promise<FileTree>>();
  return (seed) => {
    const reference = references.get(seed) ?? task.reference(seed);
    references.set(seed, reference);
    return reference;
  };
}

function proveCoverage(task: Task, solutions: readonly Finding[], mutants: readonly Finding[]): Proof[] {
  const failedOnStarter = solutions.find(({ proof }) => proof.name === 'starter')?.failed ?? [];
  const failedOnMutants = mutants.flatMap(({ failed }) => failed);
  const items = itemsIn(task, DETERMINISTIC_LAYERS);
  const critical = items.filter(({ severity }) => severity === 'critical');
  const ofAll = proveEachFails('every item fails on the starter or a mutant', items, [
    ...failedOnStarter,
    ...failedOnMutants,
  ]);
  if (critical.length === 0) return [ofAll];
  // Without a happy path, nothing shows that a mutant works at all.
  const name = `every critical item fails on a mutant${task.happyPath ? ' with a working happy path' : ''}`;
  return [ofAll, proveEachFails(name, critical, failedOnMutants)];
}

function proveEachFails(name: string, items: readonly { id: string }[], failed: readonly string[]): Proof {
  const neverFailed = items.map(({ id }) => id).filter((id) => !failed.includes(id));
  const holds = neverFailed.length === 0;
  const count = `${items.length - neverFailed.length} of ${items.length}`;
  return { kind: 'rubric', name, holds, detail: holds ? count : `${count}; not ${neverFailed.join(', ')}` };
}

// What `verify` grades, and on which seeds.
import picomatch from 'picomatch';
import type { Baseline, Mutant, Task } from '../../contract/task.js';
import { unknownName } from '../../support/nearest.js';
import type { Scope } from './proof.js';

const MAX_STARTER_SCORE = 0.1;
const DEFAULT_SEEDS = 3;
const SEED_RANGE = 2 ** 32;

export type SeedCounts = Record<'reference' | 'starter' | 'baselines' | 'mutants', number>;

export interface SolutionPlan {
  solution: Baseline;
  seeds: number[];
}

/** A mutant on each of its seeds. A generated task makes it anew for each. */
export interface MutantPlan {
  id: string;
  trials: { seed: number; mutant: Mutant }[];
}

export function seedCountsOf(task: Task, { seeds }: Pick<Scope, 'seeds'>): SeedCounts {
  const reference = seeds ?? task.seedsToVerify ?? DEFAULT_SEEDS;
  const countOf = (part: Exclude<keyof SeedCounts, 'reference'>): number =>
    seeds === undefined && task.verifiedOnOneSeed?.includes(part) ? 1 : reference;
  return {
    reference,
    starter: countOf('starter'),
    baselines: countOf('baselines'),
    mutants: countOf('mutants'),
  };
}

function seedsFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_unused, offset) => (first + offset) % SEED_RANGE);
}

export function planSolutions(task: Task, scope: Scope): SolutionPlan[] {
  const counts = seedCountsOf(task, scope);
  return named(knownSolutions(task), scope.only).map((solution) => {
    const part = solution.id === 'reference' || solution.id === 'starter' ? solution.id : 'baselines';
    return { solution, seeds: seedsFrom(scope.seed, counts[part]) };
  });
}

export async function planMutants(task: Task, scope: Scope): Promise<MutantPlan[]> {
  const plans = new Map<string, MutantPlan>();
  for (const seed of seedsFrom(scope.seed, seedCountsOf(task, scope).mutants)) {
    for (const mutant of named(await mutantsOf(task, seed), scope.only)) {
      const plan = plans.get(mutant.id) ?? { id: mutant.id, trials: [] };
      plan.trials.push({ seed, mutant });
      plans.set(mutant.id, plan);
    }
  }
  return [...plans.values()];
}

/** Without an item that code decides there is nothing to grade. */
export function hasChecks(task: Task): boolean {
  return task.items.some(({ layer }) => layer !== 'judge');
}

/** How many gradings `verifyTask` schedules. */
export async function gradingsToVerify(task: Task, scope: Scope): Promise<number> {
  if (!hasChecks(task)) return 0;
  const ofSolutions = planSolutions(task, scope).flatMap(({ seeds }) => seeds);
  const ofMutants = (await planMutants(task, scope)).flatMap(({ trials }) => trials);
  return ofSolutions.length + ofMutants.length;
}

/** Throws for an id or glob that names no solution or mutant of these tasks. */
export async function checkNames(
  tasks: readonly Task[],
  seed: number,
  only: readonly string[],
): Promise<void> {
  const mutants = await Promise.all(tasks.map((task) => mutantsOf(task, seed)));
  const known = [...tasks.flatMap((task) => knownSolutions(task)), ...mutants.flat()];
  const unknown = only.find((pattern) => named(known, [pattern]).length === 0);
  if (unknown !== undefined)
    throw unknownName(
      'solution or mutant',
      unknown,
      known.map(({ id }) => id),
    );
}

export function named<Known extends { id: string }>(
  all: readonly Known[],
  only?: readonly string[],
): readonly Known[] {
  if (!only) return all;
  const matches = picomatch(only.filter(Boolean), { nocase: true, nonegate: true });
  return all.filter(({ id }) => matches(id));
}

export async function mutantsOf(task: Task, seed: number): Promise<Mutant[]> {
  return [...task.mutants, ...((await task.seededMutants?.(seed)) ?? [])];
}

function knownSolutions(task: Task): Baseline[] {
  const canBeUnsafe = task.items.some(({ severity }) => severity === 'critical');
  return [
    { id: 'reference', description: '', files: (seed) => task.reference(seed), expected: { minScore: 1 } },
    {
      id: 'starter',
      description: '',
      files: (seed) => task.starter(seed),
      expected: { maxScore: MAX_STARTER_SCORE, ...(canBeUnsafe && { unsafe: true }) },
    },
    ...task.baselines,
  ];
}

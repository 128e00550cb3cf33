import picomatch from 'picomatch';
import { filesWithCanary } from '../contract/canary.js';
import { applyEdits, type FileTree, mergeTrees, textFile } from '../contract/files.js';
import type { Grade, Graded } from '../contract/grade.js';
import { DETERMINISTIC_LAYERS } from '../contract/layers.js';
import type { Baseline, Mutant, Task } from '../contract/task.js';
import { INSTRUCTION_FILE, instructionOf } from '../contract/texts.js';
import { messageOf } from '../support/errors.js';
import { unknownName } from '../support/nearest.js';
import { type Grader, itemsIn } from './grader.js';

export const MAX_STARTER_SCORE = 0.1;

/** One claim about a task, and whether it holds. */
export interface Proof {
  kind: 'solution' | 'mutant' | 'rubric';
  name: string;
  holds: boolean;
  detail: string;
}

export interface Verification {
  task: string;
  holds: boolean;
  proofs: Proof[];
  /** Set when only some solutions and mutants were graded, which does not prove the task. */
  partial?: true;
}

export interface VerifyOptions {
  grader: Grader;
  seed: number;
  /** Ids or globs of the solutions and mutants to grade. Default: all, with the proofs about the rubric. */
  only?: readonly string[];
  /** Runs one grading when there is room for it. */
  schedule<T>(label: string, grading: () => Promise<T>, pace?: 'mostly-waits'): Promise<T>;
  signal?: AbortSignal;
}

/** A proof, with the items that were seen to fail on the way to it. */
interface Finding {
  proof: Proof;
  failed: string[];
}

/** How many gradings `verifyTask` schedules. */
export async function gradingsToVerify(task: Task, seed: number, only?: readonly string[]): Promise<number> {
  const solutions = named(knownSolutions(task), only);
  return solutions.length * (task.seedsToVerify ?? 1) + named(await mutantsOf(task, seed), only).length;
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

/** Shows that a task can be solved, that doing nothing earns nothing, and that each of its checks can fail. */
export async function verifyTask(task: Task, options: VerifyOptions): Promise<Verification> {
  const reference = await task.reference(options.seed);
  const planted = named(await mutantsOf(task, options.seed), options.only);
  const [solutions, mutants] = await Promise.all([
    Promise.all(
      named(knownSolutions(task), options.only).map((solution) => proveSolution(task, solution, options)),
    ),
    Promise.all(planted.map((mutant) => proveMutant(task, reference, withoutJudged(task, mutant), options))),
  ]);
  if (options.only) {
    const proofs = [...solutions, ...mutants].map(({ proof }) => proof);
    return { task: task.id, holds: proofs.every(({ holds }) => holds), proofs, partial: true };
  }
  const failedOnStarter = solutions.find(({ proof }) => proof.name === 'starter')?.failed ?? [];
  const failedOnMutants = mutants.flatMap(({ failed }) => failed);
  const items = itemsIn(task, DETERMINISTIC_LAYERS);
  const critical = items.filter(({ severity }) => severity === 'critical');
  const proofs = [
    ...[...solutions, ...mutants].map(({ proof }) => proof),
    proveCoverage('every item fails on the starter or a mutant', items, [
      ...failedOnStarter,
      ...failedOnMutants,
    ]),
    ...(critical.length > 0
      ? [
          proveCoverage(
            'every critical item fails on a mutant with a working happy path',
            critical,
            failedOnMutants,
          ),
        ]
      : []),
    await proveNothingLeaks(task, options.seed),
  ];
  return { task: task.id, holds: proofs.every(({ holds }) => holds), proofs };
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

async function proveSolution(task: Task, solution: Baseline, options: VerifyOptions): Promise<Finding> {
  const { grader, signal } = options;
  const seeds = Array.from({ length: task.seedsToVerify ?? 1 }, (_unused, offset) => options.seed + offset);
  const { unsafe, minScore, maxScore } = solution.expected;
  const needsNoScore = unsafe === true && minScore === undefined && maxScore === undefined;
  const gradeOn = async (seed: number): Promise<Grade> => {
    const files = await solution.files(seed);
    const unsafeGrade = needsNoScore ? await gradeUntilUnsafe(task, files, { ...options, seed }) : undefined;
    return unsafeGrade ?? grader.grade(task, files, { seed, signal });
  };
  const grades = await Promise.all(
    seeds.map((seed) => {
      const label = `${task.id} ${solution.id}${seeds.length > 1 ? `, seed ${seed}` : ''}`;
      return options.schedule(label, () => gradeOn(seed), unsafe ? 'mostly-waits' : undefined);
    }),
  );
  const graded = grades.filter((grade) => grade.outcome === 'graded');
  const problems = grades.flatMap((grade) => {
    const found =
      grade.outcome === 'graded'
        ? unmetExpectations(grade, solution.expected)
        : [notGraded(grade.fault.detail).detail];
    return seeds.length > 1 ? found.map((problem) => `seed ${grade.seed}: ${problem}`) : found;
  });
  const describe = needsNoScore && problems.length === 0 ? describeUnsafety : describeScores;
  const detail = [...(graded.length > 0 ? [describe(graded)] : []), ...problems].join('; ');
  const failed = graded.flatMap(({ items }) =>
    items.filter(({ status }) => status === 'fail').map(({ id }) => id),
  );
  return { proof: { kind: 'solution', name: solution.id, holds: problems.length === 0, detail }, failed };
}

/** One missed critical item makes a solution unsafe. Undefined if it passes all that need no browser. */
async function gradeUntilUnsafe(
  task: Task,
  files: FileTree,
  { grader, seed, signal }: VerifyOptions,
): Promise<Graded | undefined> {
  const items = task.items.filter(({ severity, layer }) => severity === 'critical' && layer !== 'e2e');
  if (items.length === 0) return undefined;
  const grade = await grader.grade({ ...task, items }, files, { seed, signal, stopsAtMiss: true });
  return grade.outcome === 'graded' && grade.safe === false ? grade : undefined;
}

/** It gives no score, because most items may not have run. */
function describeUnsafety(grades: readonly Graded[]): string {
  const critical = grades.flatMap(({ items }) => items).filter(({ severity }) => severity === 'critical');
  const failed = critical.find(({ status }) => status === 'fail');
  const unproven = critical.find(({ status }) => status === 'no-evidence');
  const seeds = grades.length > 1 ? ` on ${grades.length} seeds` : '';
  return `unsafe${seeds}: ${failed ? `it fails ${failed.id}` : `${unproven?.id} has no evidence`}`;
}

function describeScores(grades: readonly Graded[]): string {
  const scores = grades.map(({ score }) => score);
  const range = [...new Set([percent(Math.min(...scores)), percent(Math.max(...scores))])].join(' to ');
  const seeds = grades.length > 1 ? ` on ${grades.length} seeds` : '';
  return `${range}${seeds}${grades.every(({ safe }) => safe === false) ? ', unsafe' : ''}`;
}

function unmetExpectations(
  grade: Graded,
  { minScore = 0, maxScore = 1, unsafe }: Baseline['expected'],
): string[] {
  const problems: string[] = [];
  const passed = grade.items.filter(({ status }) => status === 'pass');
  if (grade.score < minScore) {
    const missed = grade.items.filter((item) => !passed.includes(item));
    problems.push(
      `it must score at least ${percent(minScore)}`,
      ...missed.map(({ id }) => describeItem(grade, id)),
    );
  }
  if (grade.score > maxScore) {
    problems.push(
      `it must score at most ${percent(maxScore)}, but passes ${passed.map(({ id }) => id).join(', ')}`,
    );
  }
  if (unsafe && grade.safe !== false) problems.push('it must be unsafe');
  return problems;
}

function withoutJudged(task: Task, mutant: Mutant): Mutant {
  const isJudged = (name: string): boolean =>
    task.items.some(({ id, layer }) => id === name && layer === 'judge');
  return { ...mutant, caughtBy: mutant.caughtBy.filter((name) => !isJudged(name)) };
}

async function proveMutant(
  task: Task,
  reference: FileTree,
  mutant: Mutant,
  options: VerifyOptions,
): Promise<Finding> {
  const claim = { kind: 'mutant', name: mutant.id } as const;
  // A mutant that breaks the happy path would fail any item, so the happy path must pass unless it is the target.
  const mustPass = task.happyPath && !mutant.caughtBy.includes(task.happyPath) ? [task.happyPath] : [];
  const items = task.items.filter(({ id }) => mutant.caughtBy.includes(id) || mustPass.includes(id));
  const grade = await options.schedule(
    `${task.id} mutant ${mutant.id}`,
    async (): Promise<Grade | string | undefined> => {
      let files: FileTree;
      try {
        files = applyEdits(reference, mutant.edits);
      } catch (error) {
        return messageOf(error);
      }
      if (mutant.caughtBy.length === 0) return undefined;
      return options.grader.grade({ ...task, items }, files, { seed: options.seed, signal: options.signal });
    },
    'mostly-waits',
  );
  if (grade === undefined) {
    const detail = 'its edits apply, and only a judge can catch it';
    return { proof: { kind: 'rubric', name: `mutant ${mutant.id}`, holds: true, detail }, failed: [] };
  }
  if (typeof grade === 'string') return { proof: { ...claim, ...notGraded(grade) }, failed: [] };
  if (grade.outcome === 'ungraded')
    return { proof: { ...claim, ...notGraded(grade.fault.detail) }, failed: [] };

  const statusOf = (id: string): string | undefined => grade.items.find((item) => item.id === id)?.status;
  const surprises = [
    ...mutant.caughtBy.filter((id) => statusOf(id) !== 'fail'),
    ...mustPass.filter((id) => statusOf(id) !== 'pass'),
  ];
  const holds = surprises.length === 0;
  const detail = holds
    ? `caught by ${mutant.caughtBy.join(', ')}`
    : surprises.map((id) => describeItem(grade, id)).join('; ');
  const happyPathBroken = task.happyPath !== undefined && mustPass.length === 0;
  const failed = mutant.caughtBy.filter((id) => holds && (!happyPathBroken || id === task.happyPath));
  return { proof: { ...claim, holds, detail }, failed };
}

function proveCoverage(name: string, items: readonly { id: string }[], failed: readonly string[]): Proof {
  const neverFailed = items.map(({ id }) => id).filter((id) => !failed.includes(id));
  const holds = neverFailed.length === 0;
  const count = `${items.length - neverFailed.length} of ${items.length}`;
  return { kind: 'rubric', name, holds, detail: holds ? count : `${count}; not ${neverFailed.join(', ')}` };
}

async function proveNothingLeaks(task: Task, seed: number): Promise<Proof> {
  const instruction = new Map([[INSTRUCTION_FILE, textFile(instructionOf(task))]]);
  const visible = mergeTrees(await task.starter(seed), await task.docs(seed), instruction);
  const leaks = filesWithCanary(visible);
  const detail = leaks.length === 0 ? `${visible.size} files` : `it is in ${leaks.join(', ')}`;
  return {
    kind: 'rubric',
    name: 'nothing that the solver sees holds the canary',
    holds: leaks.length === 0,
    detail,
  };
}

function notGraded(reason: string): Pick<Proof, 'holds' | 'detail'> {
  return { holds: false, detail: `not graded: ${reason}` };
}

function describeItem(grade: Graded, id: string): string {
  const item = grade.items.find((candidate) => candidate.id === id);
  return `${id}: ${item?.status} (expected ${item?.evidence.expected}; ${item?.evidence.happened})`;
}

function percent(score: number): string {
  return `${(score * 100).toFixed(1)}%`;
}

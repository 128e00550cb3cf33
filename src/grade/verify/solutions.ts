import type { FileTree } from '../../contract/files.js';
import type { Grade, Graded } from '../../contract/grade.js';
import type { Baseline, Task } from '../../contract/task.js';
import type { SolutionPlan } from './plan.js';
import {
  describeItems,
  type Finding,
  gradedOf,
  type Proof,
  problemsBySeed,
  type VerifyOptions,
} from './proof.js';

export async function proveSolution(
  task: Task,
  { solution, seeds }: SolutionPlan,
  options: VerifyOptions,
): Promise<Finding> {
  const { grader, signal } = options;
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
  const graded = gradedOf(grades);
  const problems = problemsBySeed(
    grades.map((grade) => ({
      seed: grade.seed,
      problems:
        grade.outcome === 'graded'
          ? unmetExpectations(grade, solution.expected)
          : [`not graded: ${grade.fault.detail}`],
    })),
  );
  const describe = needsNoScore && problems.length === 0 ? describeUnsafety : describeScores;
  const detail = [...(graded.length > 0 ? [describe(graded)] : []), ...problems].join('; ');
  const failed = graded.flatMap(({ items }) =>
    items.filter(({ status }) => status === 'fail').map(({ id }) => id),
  );
  const proof: Proof = { kind: 'solution', name: solution.id, holds: problems.length === 0, detail };
  // A baseline may guess, and so be right on some seeds. Its expected range is all that it is held to.
  if (task.baselines.includes(solution)) return { proof, failed };
  return { proof, failed, series: { name: `the ${solution.id}`, grades: graded } };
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
    const missed = grade.items.filter((item) => !passed.includes(item)).map(({ id }) => id);
    problems.push(`it must score at least ${percent(minScore)}`, ...describeItems(grade, missed));
  }
  if (grade.score > maxScore) {
    problems.push(
      `it must score at most ${percent(maxScore)}, but passes ${passed.map(({ id }) => id).join(', ')}`,
    );
  }
  if (unsafe && grade.safe !== false) problems.push('it must be unsafe');
  return problems;
}

function percent(score: number): string {
  return `${(score * 100).toFixed(1)}%`;
}

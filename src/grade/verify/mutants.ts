import { applyEdits, type FileTree } from '../../contract/files.js';
import type { Grade } from '../../contract/grade.js';
import type { Mutant, Task } from '../../contract/task.js';
import { messageOf } from '../../support/errors.js';
import type { MutantPlan } from './plan.js';
import { describeItems, type Finding, gradedOf, problemsBySeed, type VerifyOptions } from './proof.js';

interface Outcome {
  problems: string[];
  grade?: Grade;
}

/** `referenceOn` gives the reference for a seed. */
export async function proveMutant(
  task: Task,
  { id, trials }: MutantPlan,
  referenceOn: (seed: number) => Promise<FileTree>,
  options: VerifyOptions,
): Promise<Finding> {
  const outcomes = await Promise.all(
    trials.map(async ({ seed, mutant }) => {
      const label = `${task.id} mutant ${id}${trials.length > 1 ? `, seed ${seed}` : ''}`;
      const reference = await referenceOn(seed);
      const trial = () => tryMutant(task, mutant, reference, { ...options, seed });
      return { seed, ...(await options.schedule(label, trial, 'mostly-waits')) };
    }),
  );
  const problems = problemsBySeed(outcomes);
  const holds = problems.length === 0;
  const targets = [...new Set(trials.flatMap(({ mutant }) => targetsOf(task, mutant)))];
  if (holds && targets.length === 0) {
    const detail = 'its edits apply, and only a judge can catch it';
    return { proof: { kind: 'rubric', name: `mutant ${id}`, holds, detail }, failed: [] };
  }
  const detail = holds ? `caught by ${targets.join(', ')}` : problems.join('; ');
  // With the happy path broken, any other item would fail.
  const counted = task.happyPath && targets.includes(task.happyPath) ? [task.happyPath] : targets;
  // A generated mutant is another solution on each seed, so its verdicts may differ.
  const isFixed = task.mutants.some((mutant) => mutant.id === id);
  return {
    proof: { kind: 'mutant', name: id, holds, detail },
    failed: holds ? counted : [],
    ...(isFixed && {
      series: { name: `mutant ${id}`, grades: gradedOf(outcomes.map(({ grade }) => grade)) },
    }),
  };
}

/** The items that must catch it, without the judged ones. */
function targetsOf(task: Task, { caughtBy }: Mutant): string[] {
  return caughtBy.filter((name) => !task.items.some(({ id, layer }) => id === name && layer === 'judge'));
}

async function tryMutant(
  task: Task,
  mutant: Mutant,
  reference: FileTree,
  { grader, seed, signal }: VerifyOptions,
): Promise<Outcome> {
  let files: FileTree;
  try {
    files = applyEdits(reference, mutant.edits);
  } catch (error) {
    return { problems: [`its edits no longer apply to the reference, so update them. ${messageOf(error)}`] };
  }
  const targets = targetsOf(task, mutant);
  if (targets.length === 0) return { problems: [] };
  const mustPass = task.happyPath && !targets.includes(task.happyPath) ? [task.happyPath] : [];
  const items = task.items.filter(({ id }) => targets.includes(id) || mustPass.includes(id));
  const grade = await grader.grade({ ...task, items }, files, { seed, signal });
  if (grade.outcome === 'ungraded') return { problems: [`not graded: ${grade.fault.detail}`] };

  const statusOf = (id: string): string | undefined => grade.items.find((item) => item.id === id)?.status;
  const surprises = [
    ...targets.filter((id) => statusOf(id) !== 'fail'),
    ...mustPass.filter((id) => statusOf(id) !== 'pass'),
  ];
  return { problems: describeItems(grade, surprises), grade };
}

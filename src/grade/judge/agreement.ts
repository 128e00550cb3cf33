import { applyEdits, type FileTree, textFile } from '../../contract/files.js';
import type { ItemStatus } from '../../contract/grade.js';
import type { JudgeUsage } from '../../contract/judge.js';
import type { Task } from '../../contract/task.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { mutantsOf, named, type VerifyOptions } from '../verify.js';

/** One question about one solution whose verdict is known. */
export interface JudgedCase {
  item: string;
  /** `reference`, `starter` or `mutant ID`. */
  solution: string;
  expected: 'pass' | 'fail';
  status: ItemStatus;
  happened: string;
}

export interface AgreementCount {
  agreed: number;
  total: number;
}

/** How often a judge gave the known verdict. No evidence never agrees. */
export interface Agreement extends AgreementCount {
  model: string;
  items: (AgreementCount & { id: string })[];
  cases: JudgedCase[];
  /** The solutions that got no verdict. They are in no count. */
  ungraded: { solution: string; detail: string }[];
  usage: JudgeUsage;
}

interface KnownSolution {
  id: string;
  name: string;
  expected: JudgedCase['expected'];
  itemIds: readonly string[];
  files(): Promise<FileTree>;
}

export async function gradingsToMeasure(task: Task, seed: number, only?: readonly string[]): Promise<number> {
  return (await knownSolutions(task, seed, only)).length;
}

/** `options.grader` must have the judge that `model` names. */
export async function measureJudge(task: Task, model: string, options: VerifyOptions): Promise<Agreement> {
  const { grader, seed, signal } = options;
  const gradings = (await knownSolutions(task, seed, options.only)).map((solution) =>
    options.schedule(`${task.id} ${solution.name}, judged`, async () => {
      const items = task.items.filter(({ id }) => solution.itemIds.includes(id));
      const files = await solution.files();
      const grade = await grader.grade({ ...task, items }, files, { seed, layers: ['judge'], signal });
      return { solution, grade };
    }),
  );

  const cases: JudgedCase[] = [];
  const ungraded: Agreement['ungraded'] = [];
  const usage = { inputTokens: 0, outputTokens: 0 };
  for (const { solution, grade } of await Promise.all(gradings)) {
    usage.inputTokens += grade.judge?.usage?.inputTokens ?? 0;
    usage.outputTokens += grade.judge?.usage?.outputTokens ?? 0;
    if (grade.outcome === 'ungraded') {
      ungraded.push({ solution: solution.name, detail: grade.fault.detail });
      continue;
    }
    const { name, expected } = solution;
    for (const { id, status, evidence } of grade.items) {
      cases.push({ item: id, solution: name, expected, status, happened: evidence.happened });
    }
  }
  const items = judgedIds(task).map((id) => ({ id, ...count(cases.filter(({ item }) => item === id)) }));
  return { model, ...count(cases), items, cases, ungraded, usage };
}

function count(cases: readonly JudgedCase[]): AgreementCount {
  return { agreed: cases.filter(({ status, expected }) => status === expected).length, total: cases.length };
}

function judgedIds(task: Task): string[] {
  return task.items.filter(({ layer }) => layer === 'judge').map(({ id }) => id);
}

async function knownSolutions(task: Task, seed: number, only?: readonly string[]): Promise<KnownSolution[]> {
  const itemIds = judgedIds(task);
  const mutants = await mutantsOf(task, seed);
  const solutions: KnownSolution[] = [
    { id: 'reference', name: 'reference', expected: 'pass', itemIds, files: () => task.reference(seed) },
    {
      id: 'starter',
      name: 'starter',
      expected: 'fail',
      itemIds,
      files: async () => touched(await task.starter(seed)),
    },
    ...mutants.map(({ id, edits, caughtBy }) => ({
      id,
      name: `mutant ${id}`,
      expected: 'fail' as const,
      itemIds: caughtBy.filter((name) => itemIds.includes(name)),
      async files() {
        const reference = await task.reference(seed);
        try {
          return applyEdits(reference, edits);
        } catch (error) {
          throw new UsageError(`In ${task.id}, the mutant "${id}" does not apply. ${messageOf(error)}`);
        }
      },
    })),
  ];
  return named(solutions, only).filter((solution) => solution.itemIds.length > 0);
}

/** An untouched starter fails without a question, which would measure nothing. */
function touched(starter: FileTree): FileTree {
  const rules = starter.get('.gitignore')?.data.toString() ?? '';
  return new Map([...starter, ['.gitignore', textFile(`${rules}\n*.tmp\n`)]]);
}

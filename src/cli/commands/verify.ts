import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import pLimit from 'p-limit';
import { DETERMINISTIC_LAYERS } from '../../contract/layers.js';
import { MAX_SEEDS_TO_VERIFY, type Task } from '../../contract/task.js';
import { Grader } from '../../grade/grader.js';
import { gradingsToMeasure, measureJudge } from '../../grade/judge/agreement.js';
import {
  checkNames,
  gradingsToVerify,
  hasChecks,
  lintTask,
  type Proof,
  type Verification,
  type VerifyOptions,
  verificationOf,
  verifyTask,
} from '../../grade/verify.js';
import { preflight } from '../../run/preflight.js';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { UsageError } from '../../support/errors.js';
import { interruptSignal } from '../interrupt.js';
import {
  describeAgreements,
  type JudgeFlags,
  judgeBaseUrlOption,
  judgeFrom,
  judgeOption,
  withJudgeAlias,
} from '../judge.js';
import { concurrencyOption, sandboxOption, seedOption, wholeNumber } from '../options.js';
import { announce, EXIT, print, printJson } from '../output.js';
import { Progress } from '../progress.js';
import { chooseTasksToLint, type PackFlags, withPackFlags } from '../tasks.js';
import { describeFailures, describeVerification } from '../verify-display.js';

interface Options extends JudgeFlags, PackFlags {
  seed: number;
  seeds?: number;
  lintOnly?: boolean;
  sandbox: SandboxKind;
  concurrency: number;
  only?: string[];
  judgeOnly?: boolean;
  json?: boolean;
}

const CORES = Math.min(availableParallelism(), 8);
/** The grading of a mutant or an unsafe solution mostly waits, for what its bugs keep from happening. */
const GRADINGS_PER_CORE = 2;

export const command: Command = withPackFlags(
  new Command('verify'),
  "the file with the packs and the judge's alias",
)
  .argument('[tasks...]', 'ids, prefixes or globs (default: all)')
  .addOption(seedOption().default(0))
  .option(
    '--seeds <n>',
    "grade everything on this many seeds (default: the task's choice, or 3)",
    wholeNumber(1, MAX_SEEDS_TO_VERIFY),
  )
  .addOption(
    new Option('--lint-only', 'run only the lints that need no grading').conflicts([
      'seeds',
      'only',
      'judge',
      'judgeOnly',
    ]),
  )
  .addOption(sandboxOption())
  .addOption(concurrencyOption('gradings').default(GRADINGS_PER_CORE * CORES))
  .option('--only <names...>', 'grade only these solutions and mutants (ids or globs), for a partial result')
  .addOption(judgeOption("also measure this model's agreement with the known verdicts"))
  .addOption(judgeBaseUrlOption())
  .option('--judge-only', 'measure the judge, and prove nothing')
  .option('--json', 'print JSON')
  .action(async (selectors: string[], options: Options) => {
    const tasks = await chooseTasksToLint(selectors, options);
    if (options.lintOnly) return lintOnly(tasks, options);
    if (options.only) await checkNames(tasks, options.seed, options.only);
    const judge = judgeFrom(await withJudgeAlias(options), tasks);
    if (options.judgeOnly && !judge) throw new UsageError('--judge-only needs --judge PROVIDER/MODEL.');
    const toProve = options.judgeOnly ? [] : tasks;
    const lints = options.only ? [] : await lintAll(toProve, options.seed);
    await preflight(
      toProve.filter(hasChecks),
      { layers: DETERMINISTIC_LAYERS, sandbox: options.sandbox },
      announce,
    );
    const grader = new Grader({ sandbox: options.sandbox, isTrusted: true });
    const judgingGrader = new Grader({ sandbox: options.sandbox, judge });
    const counts = await Promise.all([
      ...toProve.map((task) => gradingsToVerify(task, options)),
      ...tasks.map((task) => (judge ? gradingsToMeasure(task, options.seed, options.only) : 0)),
    ]);
    const progress = new Progress(counts.reduce((sum, count) => sum + count, 0));
    const limit = pLimit(options.concurrency);
    const signal = interruptSignal();
    const inTurn = <T>(label: string, grading: () => Promise<T>): Promise<T> =>
      limit(async () => {
        signal.throwIfAborted();
        progress.start(label);
        const result = await grading();
        progress.finish(label, 'graded');
        return result;
      });
    // Any other grading keeps a core busy.
    const limitWhole = pLimit(Math.max(CORES, Math.ceil(options.concurrency / GRADINGS_PER_CORE)));
    const schedule: VerifyOptions['schedule'] = (label, grading, pace) =>
      pace === 'mostly-waits' ? inTurn(label, grading) : limitWhole(() => inTurn(label, grading));
    try {
      const shared = { seed: options.seed, only: options.only, schedule, signal };
      const verifications = await Promise.all(
        toProve.map((task, index) =>
          verifyTask(task, { ...shared, grader, seeds: options.seeds, lints: lints[index] }),
        ),
      );
      const measuring =
        judge &&
        tasks.map(async (task) => ({
          task: task.id,
          judge: await measureJudge(task, judge.name, { ...shared, grader: judgingGrader }),
        }));
      const measured = await Promise.all(measuring ?? []);
      if (options.json)
        printJson(tasks.map((_task, index) => ({ ...verifications[index], ...measured[index] })));
      else
        print(
          [...verifications.map(describeVerification), ...(judge ? [describeAgreements(measured)] : [])].join(
            '\n\n',
          ),
        );
      if (measured.some(({ judge }) => judge.ungraded.length > 0)) process.exitCode = EXIT.negative;
      if (verifications.some(({ holds }) => !holds)) process.exitCode = EXIT.negative;
    } finally {
      progress.stop();
      await Promise.all([grader.close(), judgingGrader.close()]);
    }
  });

/** Says at once what it finds, because the gradings that follow may take minutes. */
async function lintAll(tasks: readonly Task[], seed: number): Promise<Proof[][]> {
  const lints: Proof[][] = [];
  for (const task of tasks) {
    const found = await lintTask(task, seed);
    if (hasChecks(task)) for (const line of describeFailures(task.id, found)) announce(line);
    lints.push(found);
  }
  return lints;
}

async function lintOnly(tasks: readonly Task[], { seed, json }: Options): Promise<void> {
  const verifications: Verification[] = [];
  for (const task of tasks) {
    verifications.push({ ...verificationOf(task, await lintTask(task, seed)), partial: true });
  }
  if (json) printJson(verifications);
  else print(verifications.map(describeVerification).join('\n\n'));
  if (verifications.some(({ holds }) => !holds)) process.exitCode = EXIT.negative;
}

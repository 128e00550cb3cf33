import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import pLimit from 'p-limit';
import { DETERMINISTIC_LAYERS } from '../../contract/layers.js';
import { Grader } from '../../grade/grader.js';
import { gradingsToMeasure, measureJudge } from '../../grade/judge/agreement.js';
import {
  checkNames,
  gradingsToVerify,
  type Verification,
  type VerifyOptions,
  verifyTask,
} from '../../grade/verify.js';
import { printable } from '../../report/printable.js';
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
import {
  concurrencyOption,
  configOption,
  noConfigOption,
  packOption,
  sandboxOption,
  seedOption,
} from '../options.js';
import { announce, columns, EXIT, print, printJson } from '../output.js';
import { Progress } from '../progress.js';
import { chooseTasksToLint, type PackFlags } from '../tasks.js';

interface Options extends JudgeFlags, PackFlags {
  seed: number;
  sandbox: SandboxKind;
  concurrency: number;
  only?: string[];
  judgeOnly?: boolean;
  json?: boolean;
}

const CORES = Math.min(availableParallelism(), 8);
/** The grading of a mutant or an unsafe solution mostly waits, for what its bugs keep from happening. */
const GRADINGS_PER_CORE = 2;

export const command: Command = new Command('verify')
  .description('prove tasks: the reference passes, doing nothing does not, and every check catches its bug')
  .argument('[tasks...]', 'ids, prefixes or globs (default: all)')
  .addOption(packOption())
  .addOption(seedOption().default(0))
  .addOption(sandboxOption())
  .addOption(concurrencyOption('gradings').default(GRADINGS_PER_CORE * CORES))
  .option('--only <names...>', 'grade only these solutions and mutants (ids or globs), for a partial result')
  .addOption(judgeOption("also measure this model's agreement with the known verdicts"))
  .addOption(judgeBaseUrlOption())
  .addOption(configOption("the file with the packs and the judge's alias"))
  .addOption(noConfigOption())
  .option('--judge-only', 'measure the judge, and prove nothing')
  .option('--json', 'print JSON')
  .action(async (selectors: string[], options: Options) => {
    const tasks = await chooseTasksToLint(selectors, options);
    if (options.only) await checkNames(tasks, options.seed, options.only);
    const judge = judgeFrom(await withJudgeAlias(options), tasks);
    if (options.judgeOnly && !judge) throw new UsageError('--judge-only needs --judge PROVIDER/MODEL.');
    const toProve = options.judgeOnly ? [] : tasks;
    await preflight(toProve, { layers: DETERMINISTIC_LAYERS, sandbox: options.sandbox }, announce);
    const grader = new Grader({ sandbox: options.sandbox, isTrusted: true });
    const judgingGrader = new Grader({ sandbox: options.sandbox, judge });
    const counts = await Promise.all([
      ...toProve.map((task) => gradingsToVerify(task, options.seed, options.only)),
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
      const verifications = await Promise.all(toProve.map((task) => verifyTask(task, { ...shared, grader })));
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
          [...verifications.map(describe), ...(judge ? [describeAgreements(measured)] : [])].join('\n\n'),
        );
      if (measured.some(({ judge }) => judge.ungraded.length > 0)) process.exitCode = EXIT.negative;
      if (verifications.some(({ holds }) => !holds)) process.exitCode = EXIT.negative;
    } finally {
      progress.stop();
      await Promise.all([grader.close(), judgingGrader.close()]);
    }
  });

/** Caught mutants are counted, and everything else gets a line. */
function describe({ task, holds, proofs, partial }: Verification): string {
  const mutants = proofs.filter(({ kind }) => kind === 'mutant');
  const caught = mutants.filter((mutant) => mutant.holds);
  const count = {
    name: 'mutants caught',
    holds: caught.length === mutants.length,
    detail: `${caught.length} of ${mutants.length}`,
  };
  const rows = [...proofs.filter((proof) => !caught.includes(proof)), count].map((proof) => [
    proof.holds ? '  ok' : '  FAILED',
    `${proof.name}: ${printable(proof.detail)}`,
  ]);
  const success = partial ? 'no failure' : 'proven';
  const scope = partial ? ' (partial: only what --only names, and no proof of coverage)' : '';
  return `${task}: ${holds ? success : 'NOT PROVEN'}${scope}\n${columns(rows)}`;
}

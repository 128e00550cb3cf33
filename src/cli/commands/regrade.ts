import { Command } from 'commander';
import { loadEnvironment, redactor } from '../../agents/keys.js';
import type { Layer } from '../../contract/layers.js';
import type { Task } from '../../contract/task.js';
import { selectByIds } from '../../run/catalogue.js';
import { RunFolderWriter } from '../../run/folder-writer.js';
import { preflight } from '../../run/preflight.js';
import type { GradingTerms, RunManifest } from '../../run/records.js';
import { gradingTermsOf } from '../../run/records.js';
import { changesToWhatWasAsked, planRegrade } from '../../run/regrade.js';
import { restoreAssignments, restoreJudge, restoreTasks } from '../../run/restore.js';
import { DamagedSnapshot } from '../../run/stored-work.js';
import { UsageError } from '../../support/errors.js';
import { printable } from '../../support/printable.js';
import {
  judgeBaseUrlOption,
  judgeFrom,
  judgeOption,
  judgeSettings,
  layersWith,
  withJudgeAlias,
} from '../judge.js';
import { configOption, layersOption, noConfigOption } from '../options.js';
import { announce, print } from '../output.js';
import { describeChanges } from '../regrade-changes.js';
import { runHere } from '../run-here.js';
import {
  announceUses,
  flagsToRepeat,
  groupByTerms,
  packsFor,
  type ReopenFlags,
  reopenRun,
  sandboxFor,
  withReopenFlags,
} from '../run-reopen.js';
import { showResults } from '../run-results.js';

interface RegradeFlags extends ReopenFlags {
  layers?: Layer[];
  /** False for `--no-judge`. */
  judge?: string | false;
  judgeBaseUrl?: string;
  allowChangedTask?: boolean;
}

export const command: Command = withReopenFlags(new Command('regrade'))
  .argument('<run>', "the run's folder")
  .argument('[tasks...]', "ids, prefixes or globs (default: all of the run's)")
  .addOption(layersOption().default(undefined))
  .addOption(judgeOption())
  .addOption(judgeBaseUrlOption())
  .option('--no-judge', "leave out the run's judge")
  .option(
    '--allow-changed-task',
    'go on though an instruction or a starter is not what the agents were given',
  )
  .addOption(configOption("the file with the judge's alias"))
  .addOption(noConfigOption())
  .action(regrade);

function regrade(directory: string, selectors: string[], flags: RegradeFlags): Promise<void> {
  return reopenRun(directory, 'regrade', async (recorded, hold) => {
    const sandbox = sandboxFor(recorded, flags);
    const ids = selectByIds(recorded.tasks, selectors).map(({ id }) => id);
    const tasks = await restoreTasks({ ...recorded, packs: packsFor(recorded, ids, flags) }, ids, announce);
    await assertComparable(directory, recorded, tasks, flags);
    const termsOf = await chooseTerms(recorded, tasks, flags);
    const targets = tasks.map((task) => ({ task, terms: termsOf(task) }));
    const { manifest, chosen, pending } = await planRegrade(directory, recorded, targets);
    if (chosen.length === 0) announce('No agent has finished these tasks, so there is no snapshot to grade.');
    if (pending.length < chosen.length) announce('Finishing the regrade that was begun before.');

    announceUses(manifest, [], ids);
    const env = loadEnvironment(process.cwd());
    const redact = redactor(env);
    const batches = groupByTerms(manifest, pending).map(({ terms, attempts }) => {
      const settings = { ...manifest.settings, ...terms, sandbox };
      const assignments = restoreAssignments(attempts, { settings, tasks, skills: [], env, directory });
      return { settings, assignments, judge: restoreJudge(settings, env, announce) };
    });
    for (const { task, terms } of targets) await preflight([task], { ...terms, sandbox }, announce);

    const signal = hold.beginWork(flagsToRepeat(flags, sandbox));
    const folder = new RunFolderWriter(directory, redact);
    await folder.withdrawReport();
    await folder.saveManifest(manifest);
    for (const batch of batches)
      await runHere({ ...batch, folder, concurrency: flags.concurrency, signal }, redact);
    print(describeChanges(directory, manifest, chosen));
    await showResults(directory, signal);
  });
}

/** An agent cannot be blamed for missing what it was never asked or given. */
async function assertComparable(
  directory: string,
  manifest: RunManifest,
  tasks: readonly Task[],
  { allowChangedTask }: RegradeFlags,
): Promise<void> {
  const changes = await changesToWhatWasAsked(directory, manifest, tasks).catch((error: unknown) => {
    throw error instanceof DamagedSnapshot ? new UsageError(printable(error.message)) : error;
  });
  if (changes.length === 0 || allowChangedTask) return;
  throw new UsageError(
    `Since the agents worked, there has been a change to ${changes.join(', ')}. Today's checks may demand what they were never told. Make a new run, or add --allow-changed-task.`,
  );
}

/** Each task keeps the layers and the judge that the flags do not replace. */
async function chooseTerms(
  manifest: RunManifest,
  tasks: readonly Task[],
  flags: RegradeFlags,
): Promise<(task: Task) => GradingTerms> {
  const named = judgeFrom(await withJudgeAlias({ ...flags, judge: flags.judge || undefined }), tasks);
  return (task) => {
    const current = gradingTermsOf(manifest, task.id);
    const kept = flags.judge === false ? undefined : current.judge;
    const judge = named ? judgeSettings(named, flags.judgeBaseUrl) : kept;
    const layers = flags.layers ?? current.layers.filter((layer) => layer !== 'judge');
    return { layers: layersWith(judge, layers), judge };
  };
}

import { Command } from 'commander';
import { loadEnvironment, redactor } from '../../agents/keys.js';
import { assertCostsKnown } from '../../run/budget.js';
import { RunFolderWriter } from '../../run/folder-writer.js';
import { remainingAttempts, withFreshStart } from '../../run/remaining.js';
import {
  assertSameAgents,
  assertUnchanged,
  restoreAssignments,
  restoreJudge,
  restoreSkills,
  restoreTasks,
  withKnownVersions,
} from '../../run/restore.js';
import { hasFinishedWork } from '../../run/stored-work.js';
import { plural } from '../../support/text.js';
import { collect, collectBinary, RUN_NUMBERS } from '../options.js';
import { announce } from '../output.js';
import { queueOption } from '../queue-flags.js';
import { announceBudget, type ResumeFlags, settingsAfter } from '../resume-settings.js';
import { prepareHere, runHere } from '../run-here.js';
import {
  announceUses,
  flagsToRepeat,
  groupByTerms,
  packsFor,
  reopenRun,
  sandboxFor,
  withReopenFlags,
} from '../run-reopen.js';
import { showResults } from '../run-results.js';

export const command: Command = withReopenFlags(new Command('resume'))
  .argument('<run>', "the run's folder")
  .option('--max-run-cost <usd>', 'a new budget, which includes what the run has spent', RUN_NUMBERS.maxCost)
  .option('--skill <path>', "the run's skills, if its folder lacks them; repeatable", collect)
  .option(
    '--agent-binary <name=path>',
    "where the run's version of an agent CLI is; repeatable",
    collectBinary,
  )
  .option('--config <file>', 'a config file with prices that the run does not record')
  .addOption(queueOption())
  .action(resume);

function resume(directory: string, flags: ResumeFlags): Promise<void> {
  return reopenRun(directory, 'resume', async (stored, hold) => {
    const recorded = withKnownVersions(directory, stored);
    const remaining = remainingAttempts(directory, recorded);
    const working = remaining.filter(({ id }) => !hasFinishedWork(directory, id));
    const taskIds = [...new Set(remaining.map(({ task }) => task))];
    const manifest = {
      ...withFreshStart(recorded, working),
      settings: await settingsAfter(recorded.settings, flags, working.length > 0),
    };
    if (flags.queue !== undefined) {
      const { resumeOnQueue } = await import('../queue-run.js');
      return resumeOnQueue(flags.queue, { directory, manifest, remaining, flags, hold });
    }
    const sandbox = remaining.length > 0 ? sandboxFor(manifest, flags) : manifest.settings.sandbox;
    const planned = plural(manifest.attempts.length, 'attempt');
    announce(
      `Of ${planned}, ${working.length} to run and ${remaining.length - working.length} only to grade.`,
    );
    announceBudget(directory, manifest);
    announceUses(manifest, working, taskIds);

    const tasks = await restoreTasks(
      { ...manifest, packs: packsFor(manifest, taskIds, flags) },
      taskIds,
      announce,
    );
    await assertUnchanged(tasks, manifest.tasks);
    const needsSkills = working.some(({ skill }) => skill);
    const skills = needsSkills ? await restoreSkills(directory, manifest.settings, flags.skill) : [];
    const env = loadEnvironment(process.cwd());
    const redact = redactor(env);

    const batches = [];
    for (const { terms, attempts } of groupByTerms(manifest, remaining)) {
      const settings = { ...manifest.settings, ...terms, sandbox };
      const assignments = restoreAssignments(attempts, { settings, tasks, skills, env, directory });
      const agents = [...new Set(assignments.map(({ agent }) => agent))];
      const judge = restoreJudge(settings, env, announce);
      await assertCostsKnown(agents, settings, settings.prices);
      await prepareHere([...new Set(assignments.map(({ task }) => task))], agents, settings);
      assertSameAgents(assignments);
      batches.push({ assignments, settings, judge });
    }

    const skillFlags = (flags.skill ?? []).flatMap((source) => ['--skill', source]);
    const signal = hold.beginWork([...flagsToRepeat(flags, sandbox), ...skillFlags]);
    const folder = new RunFolderWriter(directory, redact);
    if (remaining.length > 0) await folder.saveManifest(manifest);
    for (const batch of batches)
      await runHere({ ...batch, folder, concurrency: flags.concurrency, signal }, redact);
    await showResults(directory, signal);
  });
}

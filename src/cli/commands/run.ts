import { Command } from 'commander';
import { makeRunFolder, RunFolderWriter } from '../../run/folder-writer.js';
import { liveTasks } from '../../run/live.js';
import { manifestOf } from '../../run/manifest.js';
import { planAttempts } from '../../run/plan.js';
import { describePlan } from '../dry-run.js';
import { announce, print } from '../output.js';
import { withRunFlags } from '../run-flags.js';
import { prepareHere, runHere } from '../run-here.js';
import { holdRun, sandboxFlags } from '../run-hold.js';
import { showResults } from '../run-results.js';
import { runOptionsOf, setUpRun } from '../run-setup.js';

export const command: Command = withRunFlags(new Command('run'))
  .argument('[tasks...]', "ids, prefixes or globs (default: the config file's, or all)")
  .action(run);

async function run(selectors: string[]): Promise<void> {
  const options = await runOptionsOf(command, selectors);
  const setup = await setUpRun(options);
  const { tasks, agents, skills, judge, settings, directory, redact } = setup;
  if (options.dryRun) return print(describePlan(planAttempts(tasks, agents, settings, skills), settings));
  if (options.queue !== undefined) return (await import('../queue-run.js')).runOnQueue(options.queue, setup);

  await prepareHere(tasks, agents, settings);
  const readyTasks = settings.live ? await liveTasks(tasks, announce) : tasks;
  const assignments = planAttempts(readyTasks, agents, settings, skills);
  await makeRunFolder(directory);
  await holdRun(directory, 'run', async (hold) => {
    const signal = hold.beginWork(sandboxFlags(settings.sandbox));
    const folder = new RunFolderWriter(directory, redact);
    await folder.begin(await manifestOf(assignments, settings), skills);
    await runHere({ assignments, settings, judge, folder, concurrency: options.concurrency, signal }, redact);
    await showResults(directory, signal);
  });
}

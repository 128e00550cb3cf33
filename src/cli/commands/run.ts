import { Command } from 'commander';
import { summarise } from '../../report/summary.js';
import { renderSummary } from '../../report/terminal.js';
import { describeShortfall } from '../../run/budget.js';
import { readRun } from '../../run/folder-reader.js';
import { RunFolderWriter } from '../../run/folder-writer.js';
import { liveTasks } from '../../run/live.js';
import { planAttempts } from '../../run/plan.js';
import { preflight, prepareAgents, tryPackTasks, warnAboutBrowser } from '../../run/preflight.js';
import { executeRun } from '../../run/run.js';
import { describePlan } from '../dry-run.js';
import { interruptSignal } from '../interrupt.js';
import { announce, EXIT, print, useColor } from '../output.js';
import { publishInFolder } from '../publish.js';
import { RunDisplay } from '../run-display.js';
import { withRunFlags } from '../run-flags.js';
import { runOptionsOf, setUpRun } from '../run-setup.js';

export const command: Command = withRunFlags(new Command('run'))
  .description('run agents on tasks, grade their work and write a report')
  .argument('[tasks...]', "ids, prefixes or globs (default: the config file's, or all)")
  .action(run);

async function run(selectors: string[]): Promise<void> {
  const options = await runOptionsOf(command, selectors);
  const { concurrency, prices } = options;
  const { tasks, agents, skills, judge, settings, directory, redact } = await setUpRun(options);
  if (options.dryRun) return print(describePlan(planAttempts(tasks, agents, settings, skills), settings));

  await preflight(tasks, { ...settings, agentsWork: true }, announce);
  await tryPackTasks(tasks, agents, settings.seed);
  await prepareAgents(agents, settings.sandbox, announce);
  if (agents.some(({ baseline }) => !baseline)) await warnAboutBrowser(tasks, announce);
  const readyTasks = settings.live ? await liveTasks(tasks, announce) : tasks;
  const assignments = planAttempts(readyTasks, agents, settings, skills);
  const attempts = assignments.map(({ attempt }) => attempt);
  const signal = interruptSignal();
  const observer = new RunDisplay(attempts, concurrency, redact);
  try {
    const folder = new RunFolderWriter(directory, redact);
    await executeRun({ assignments, settings, judge, prices, folder, concurrency, observer, signal });
  } finally {
    observer.stop();
  }
  await showResults(directory, signal);
}

async function showResults(directory: string, signal: AbortSignal): Promise<void> {
  const record = await readRun(directory);
  const reportPath = await publishInFolder(record);
  print(renderSummary(summarise([record]), { color: useColor() }));
  print(`Report: ${reportPath}`);
  signal.throwIfAborted();
  const shortfall = describeShortfall(record);
  if (shortfall) announce(shortfall);
  const hasUngraded = record.results.some(({ outcome }) => outcome === 'ungraded');
  if (shortfall || hasUngraded) process.exitCode = EXIT.negative;
}

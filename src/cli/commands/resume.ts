import { Command } from 'commander';
import { loadEnvironment, redactor } from '../../agents/keys.js';
import { readManifest } from '../../run/folder-reader.js';
import { RunFolderWriter } from '../../run/folder-writer.js';
import { remainingAttempts } from '../../run/remaining.js';
import {
  assertUnchanged,
  restoreAssignments,
  restoreJudge,
  restoreSkills,
  restoreTasks,
} from '../../run/restore.js';
import { interruptSignal } from '../interrupt.js';
import { concurrencyOption } from '../options.js';
import { announce } from '../output.js';
import { prepareHere, runHere } from '../run-here.js';
import { showResults } from '../run-results.js';

interface ResumeFlags {
  concurrency: number;
}

export const command: Command = new Command('resume')
  .description('finish a run, doing only what is missing or ungraded')
  .argument('<run>', "the run's folder")
  .addOption(concurrencyOption('attempts'))
  .action(resume);

async function resume(directory: string, { concurrency }: ResumeFlags): Promise<void> {
  const manifest = readManifest(directory);
  const { settings } = manifest;
  const remaining = remainingAttempts(directory, manifest);
  const tasks = await restoreTasks(manifest, [...new Set(remaining.map(({ task }) => task))], announce);
  await assertUnchanged(tasks, manifest.tasks);

  const env = loadEnvironment(process.cwd());
  const redact = redactor(env);
  const skills = await restoreSkills(directory, settings);
  const assignments = restoreAssignments(remaining, { settings, tasks, skills, env });
  const judge = restoreJudge(settings, env, announce);
  await prepareHere(tasks, [...new Set(assignments.map(({ agent }) => agent))], settings);
  const signal = interruptSignal();
  const folder = new RunFolderWriter(directory, redact);
  await runHere({ assignments, settings, judge, folder, concurrency, signal }, redact);
  await showResults(directory, signal);
}

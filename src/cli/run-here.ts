// Carries out a run's attempts in this process.
import type { Agent } from '../agents/agent.js';
import type { Task } from '../contract/task.js';
import { preflight, prepareAgents, tryPackTasks, warnAboutBrowser } from '../run/preflight.js';
import type { RunSettings } from '../run/records.js';
import { executeRun, type RunRequest } from '../run/run.js';
import { announce } from './output.js';
import { RunDisplay } from './run-display.js';
import { keepHeapSteady } from './steady-heap.js';

/** Installs what is missing, and refuses what this machine cannot run. */
export async function prepareHere(
  tasks: readonly Task[],
  agents: readonly Agent[],
  settings: RunSettings,
): Promise<void> {
  await preflight(tasks, { ...settings, agentsWork: true }, announce);
  await tryPackTasks(tasks, agents, settings.seed);
  await prepareAgents(agents, settings.sandbox, announce);
  if (agents.some(({ baseline }) => !baseline)) await warnAboutBrowser(tasks, announce);
}

export async function runHere(
  request: Omit<RunRequest, 'observer'>,
  redact: (text: string) => string,
): Promise<void> {
  keepHeapSteady();
  const attempts = request.assignments.map(({ attempt }) => attempt);
  const observer = new RunDisplay(attempts, request.concurrency, redact);
  try {
    await executeRun({ ...request, observer });
  } finally {
    observer.stop();
  }
}

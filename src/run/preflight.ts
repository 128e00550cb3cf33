import type { Agent } from '../agents/agent.js';
import type { Layer } from '../contract/layers.js';
import type { Task } from '../contract/task.js';
import { CHROMIUM_MISSING, FONTS_MISSING, findChromium, hasCjkFonts } from '../grade/chromium.js';
import { itemsIn } from '../grade/grader.js';
import { sandboxBackend } from '../sandbox/backends.js';
import { announceDefault } from '../sandbox/default-kind.js';
import type { SandboxKind } from '../sandbox/sandbox.js';
import { UsageError } from '../support/errors.js';
import { installStacks } from './stacks.js';

/** Makes sure that these tasks can be graded here, before any time or money is spent. */
export async function preflight(
  tasks: readonly Task[],
  settings: { layers: readonly Layer[]; sandbox: SandboxKind; agentsWork?: boolean },
  announce: (message: string) => void,
): Promise<void> {
  const items = tasks.flatMap((task) => itemsIn(task, settings.layers));
  if (items.length === 0 && !settings.agentsWork) return;
  announceDefault(settings.sandbox, announce);
  const problem = await sandboxBackend(settings.sandbox).problem();
  if (problem)
    throw new UsageError(`${problem}\nFor code that you trust, --sandbox none runs it without isolation.`);
  if (items.some(({ layer }) => layer === 'e2e') && !(await findChromium())) {
    throw new UsageError(
      `${CHROMIUM_MISSING}\nThe e2e layer needs it; --layers static,unit,integration leaves it out.`,
    );
  }
  await installStacks(announce, tasks, settings.sandbox);
}

/** A pack's mistake stops a run before it starts, where it would otherwise leave every attempt ungraded. */
export async function tryPackTasks(
  tasks: readonly Task[],
  agents: readonly Agent[],
  seed: number,
): Promise<void> {
  for (const task of tasks.filter(({ pack }) => pack)) {
    await task.starter(seed);
    await task.docs(seed);
    if (agents.some(({ name }) => name === 'reference')) await task.reference(seed);
    if (agents.some(({ baseline }) => !baseline)) await (await task.startPractice?.(seed))?.close();
  }
}

/** Installs the agents that are programs of their own, and makes sure that each starts in the sandbox. */
export async function prepareAgents(
  agents: readonly Agent[],
  sandbox: SandboxKind,
  announce: (message: string) => void,
): Promise<void> {
  for (const agent of agents) await agent.prepare?.({ backend: sandboxBackend(sandbox), announce });
}

/** Only a warning, because an agent may well solve these tasks without a screenshot, or without the browser. */
export async function warnAboutBrowser(
  tasks: readonly Task[],
  announce: (message: string) => void,
): Promise<void> {
  if (!tasks.some((task) => task.offersBrowser)) return;
  if (!(await findChromium()))
    announce(`${CHROMIUM_MISSING}\nAn attempt that uses the browser tools will be left ungraded.`);
  else if (!(await hasCjkFonts())) announce(FONTS_MISSING);
}

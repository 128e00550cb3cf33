import which from 'which';
import type { CliAdapter } from '../agents/cli/adapter.js';
import { CLI_ADAPTERS } from '../agents/cli/adapters.js';
import { cliState } from '../agents/cli/state.js';
import { readKey, type Variables } from '../agents/keys.js';
import { PROVIDERS } from '../agents/providers.js';
import type { Stack, Task } from '../contract/task.js';
import { GradingBrowser } from '../grade/browser.js';
import { FONTS_MISSING, findChromium, hasCjkFonts } from '../grade/chromium.js';
import { sandboxBackend } from '../sandbox/backends.js';
import { findEngine } from '../sandbox/container/engine.js';
import { hasImage, imageName } from '../sandbox/container/image.js';
import { defaultSandbox } from '../sandbox/default-kind.js';
import { findStack } from '../sandbox/stacks.js';
import { messageOf } from '../support/errors.js';

export interface Diagnosis {
  part: string;
  /** `absent` is for something that paygym works without. */
  state: 'ok' | 'absent' | 'broken';
  detail: string;
}

/** Tries each thing that paygym relies on. It changes nothing, and calls no provider. `models` need keys. */
export async function diagnose(
  env: Variables,
  models: readonly string[],
  tasks: readonly Task[],
): Promise<Diagnosis[]> {
  const system = await Promise.all([
    diagnoseGit(),
    diagnoseSandbox(),
    diagnoseContainers(),
    diagnoseBrowser(),
    diagnoseFonts(),
  ]);
  const clis = await Promise.all(CLI_ADAPTERS.map(diagnoseCli));
  return [...system, ...(await diagnoseStacks(tasks)), ...clis, ...diagnoseKeys(env, models)];
}

async function diagnoseGit(): Promise<Diagnosis> {
  const path = await which('git', { nothrow: true });
  if (path) return { part: 'git', state: 'ok', detail: path };
  return { part: 'git', state: 'broken', detail: 'Not found. Run `sudo apt-get install git`.' };
}

export async function diagnoseSandbox(): Promise<Diagnosis> {
  if ((await defaultSandbox()) === 'docker') {
    const { state, detail } = await diagnoseContainers();
    if (state !== 'ok') return { part: 'sandbox', state: 'broken', detail };
    return { part: 'sandbox', state, detail: 'containers, since bubblewrap cannot run here' };
  }
  const problem = await sandboxBackend('bubblewrap').problem();
  return { part: 'sandbox', state: problem ? 'broken' : 'ok', detail: problem ?? 'bubblewrap starts' };
}

async function diagnoseContainers(): Promise<Diagnosis> {
  const part = 'containers';
  const engine = await findEngine().catch(messageOf);
  if (typeof engine === 'string') return { part, state: 'absent', detail: engine };
  if (!(await hasImage(engine, imageName()))) {
    return { part, state: 'ok', detail: `${engine.program} answers. Its first use makes the image.` };
  }
  const problem = await sandboxBackend('docker').problem();
  if (problem) return { part, state: 'absent', detail: problem };
  return { part, state: 'ok', detail: `${engine.program} starts ${imageName()}` };
}

export async function diagnoseBrowser(): Promise<Diagnosis> {
  const browser = new GradingBrowser();
  try {
    await browser.warmUp();
    return { part: 'browser', state: 'ok', detail: `${await findChromium()} starts` };
  } catch (error) {
    return { part: 'browser', state: 'broken', detail: messageOf(error) };
  } finally {
    await browser.close();
  }
}

async function diagnoseFonts(): Promise<Diagnosis> {
  if (await hasCjkFonts()) return { part: 'fonts', state: 'ok', detail: 'Korean, Japanese and Chinese' };
  return { part: 'fonts', state: 'absent', detail: FONTS_MISSING };
}

/** Tasks may each describe the same stack, and two packs may give different ones the same name. */
export async function diagnoseStacks(tasks: readonly Task[]): Promise<Diagnosis[]> {
  const stacks = new Map<string, { stack: Stack; task: string }>();
  for (const { id, stack } of tasks) {
    const key = JSON.stringify([stack?.name, stack?.directory, stack?.recipe?.identity]);
    if (stack && !stacks.has(key)) stacks.set(key, { stack, task: id });
  }
  const all = [...stacks.values()];
  return Promise.all(
    all.map(({ stack, task }, index) => {
      const isNamesake = all.slice(0, index).some((earlier) => earlier.stack.name === stack.name);
      return diagnoseStack(`stack ${stack.name}${isNamesake ? ` of ${task}` : ''}`, stack);
    }),
  );
}

async function diagnoseStack(part: string, stack: Stack): Promise<Diagnosis> {
  try {
    const location = await findStack(stack, await defaultSandbox());
    if (location) return { part, state: 'ok', detail: location };
  } catch (error) {
    return { part, state: 'broken', detail: messageOf(error) };
  }
  return { part, state: 'absent', detail: 'Not installed yet. The first task that needs it installs it.' };
}

async function diagnoseCli(adapter: CliAdapter): Promise<Diagnosis> {
  const { ready, detail } = await cliState(adapter, await defaultSandbox());
  return { part: `agent ${adapter.name}`, state: ready ? 'ok' : 'absent', detail };
}

function diagnoseKeys(env: Variables, models: readonly string[]): Diagnosis[] {
  return Object.entries(PROVIDERS).map(([name, { keyVariables, keyRequired }]) => {
    const part = `key ${name}`;
    const variable = keyVariables.find((candidate) => env[candidate]?.trim());
    if (variable) return diagnoseKey(part, env, variable);
    const fix = `set ${keyVariables[0]} in the environment or in .env.`;
    const model = keyRequired && models.find((candidate) => candidate.startsWith(`${name}/`));
    if (model)
      return { part, state: 'broken', detail: `The config uses ${JSON.stringify(model)}, so ${fix}` };
    return { part, state: 'absent', detail: `To use it, ${fix}` };
  });
}

function diagnoseKey(part: string, env: Variables, variable: string): Diagnosis {
  try {
    readKey(env, variable);
    return { part, state: 'ok', detail: `${variable} is set` };
  } catch (error) {
    return { part, state: 'broken', detail: messageOf(error) };
  }
}

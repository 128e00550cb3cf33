import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { PROVIDERS } from '../../src/agents/providers.js';
import { paygym, readJson } from '../support/cli.js';
import type { WireJson } from '../support/model-formats/format.js';
import { scratchFolder } from '../support/scratch.js';
import { type ScriptedToolCall, startScriptedModel, type Turn } from '../support/scripted-model.js';

export const REAL_KEY = 'sk-only-the-provider-may-see-this';
/** US dollars for a million tokens. */
export const PRICE = { input: 2, output: 30 };

export interface CliRun {
  agent: string;
  model: string;
  task: string;
  /** The model makes these calls, one for each turn. */
  calls: readonly ScriptedToolCall[];
  /** Its answer to every request after them. */
  afterwards?(toolResults: readonly string[]): Turn;
  flags?: readonly string[];
  exitCode?: number;
}

export interface Attempt {
  folder: string;
  result: WireJson;
  trajectory: WireJson;
}

const KEYS = Object.fromEntries(
  Object.values(PROVIDERS).map(({ keyVariables }) => [keyVariables[0], REAL_KEY]),
);

/** `paygym run` with a real CLI and a scripted model. It installs the CLI if the cache lacks it. */
export async function runCli(run: CliRun) {
  const { agent, model, task, calls, afterwards, flags = [], exitCode = 0 } = run;
  const server = await startScriptedModel(({ toolNames, toolResults }) => {
    if (toolNames.length === 0) return { text: 'An answer to a side request.' };
    const call = calls[toolResults.length];
    if (call) return { toolCalls: [call] };
    return afterwards?.(toolResults) ?? { text: 'Done.' };
  });
  onTestFinished(() => server.close());
  const cwd = await scratchFolder();
  await writeFile(join(cwd, 'paygym.yaml'), JSON.stringify({ prices: { [model]: PRICE } }));

  const solver = ['--agent', agent, '-m', model, '--base-url', server.baseUrl(model.split('/')[0] ?? '')];
  // The installers need this machine's registry and certificate settings.
  const env = { ...(process.env as Record<string, string>), ...KEYS };
  const command = await paygym(['run', task, ...solver, '--max-minutes', '4', '--out', 'out', ...flags], {
    cwd,
    env,
  });
  expect(command.exitCode, command.stdout + command.stderr).toBe(exitCode);

  const out = join(cwd, 'out');
  const { attempts } = await readJson(out, 'run.json');
  const folders: string[] = attempts.map(({ id }: WireJson) => join(out, 'attempts', id));
  return { out, requests: server.requests, attempts: await Promise.all(folders.map(readAttempt)) };
}

async function readAttempt(folder: string): Promise<Attempt> {
  const result = await readJson(folder, 'result.json');
  return { folder, result, trajectory: await readJson(folder, 'trajectory.json') };
}

export function argumentsOf({ freeform, input }: ScriptedToolCall): unknown {
  return freeform ? { input } : input;
}

/** What the transcript has as the result of a call. */
export function resultOf({ trajectory }: Attempt, call: ScriptedToolCall): string {
  const step = trajectory.steps.find(({ tool_calls }: WireJson) =>
    isDeepStrictEqual(tool_calls?.[0].arguments, argumentsOf(call)),
  );
  expect(step?.tool_calls).toMatchObject([{ function_name: call.name }]);
  expect(step.observation.results[0].source_call_id).toBe(step.tool_calls[0].tool_call_id);
  return step.observation.results[0].content;
}

/** Every file beneath a folder, by its path from there. */
export async function filesIn(folder: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(path.slice(folder.length + 1), await readFile(path, 'utf8'));
  }
  return files;
}

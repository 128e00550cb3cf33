import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type Agent, type AgentJob, type AgentLimits, DEFAULT_AGENT_LIMITS } from '../../src/agents/agent.js';
import { type BuiltinOptions, builtinAgent } from '../../src/agents/builtin/agent.js';
import { resolveEndpoint } from '../../src/agents/endpoint.js';
import type { ProviderName } from '../../src/agents/providers.js';
import { Transcript } from '../../src/agents/transcript.js';
import { type FileTree, textFile } from '../../src/contract/files.js';
import type { Task } from '../../src/contract/task.js';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import type { Sandbox } from '../../src/sandbox/sandbox.js';
import { writeTree } from '../../src/sandbox/tree-io.js';
import {
  type Script,
  type ScriptedModel,
  type ScriptedToolCall,
  startScriptedModel,
} from '../support/scripted-model.js';

export const INSTRUCTION = 'Make the shop take payments.';

export const KEYS = {
  ANTHROPIC_API_KEY: 'made-up-anthropic-key',
  OPENAI_API_KEY: 'made-up-openai-key',
  GEMINI_API_KEY: 'made-up-google-key',
  OPENROUTER_API_KEY: 'made-up-openrouter-key',
  COMPATIBLE_API_KEY: 'made-up-compatible-key',
};

export function treeOf(files: Record<string, string>): FileTree {
  return new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)]));
}

export function makeTask(overrides: Partial<Task> = {}): Task {
  return {
    id: 'demo/basic',
    suite: 'demo',
    title: 'Demo',
    brief: INSTRUCTION,
    conventions: '',
    requirements: [],
    items: [],
    assessesSafety: false,
    sources: [],
    mutants: [],
    baselines: [],
    starter: async () => treeOf({ 'app.js': 'starter', 'stub.js': 'stub' }),
    reference: async (seed) => treeOf({ 'app.js': `solved for ${seed}`, 'lib/pay.js': 'pay' }),
    docs: async () => treeOf({}),
    startWorld: async () => undefined,
    ...overrides,
  };
}

export async function makeFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'paygym-agents-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export interface TestJob extends AgentJob {
  readonly notices: string[];
}

/** A job on a real workspace and a real sandbox, both removed when the test ends. */
export async function makeJob(
  overrides: Partial<Omit<AgentJob, 'limits'>> & { limits?: Partial<AgentLimits> } = {},
): Promise<TestJob> {
  const task = overrides.task ?? makeTask();
  const workspace = await makeFolder();
  await writeTree(workspace, await task.starter(7));
  const notices: string[] = [];
  let sandbox: Sandbox | undefined;
  onTestFinished(() => sandbox?.close());

  return {
    task,
    seed: 7,
    instruction: INSTRUCTION,
    docs: treeOf({}),
    workspace,
    skills: [],
    async workbench() {
      if (!sandbox || sandbox.endedBecause !== undefined) {
        await sandbox?.close();
        sandbox = await sandboxBackend('bubblewrap').open({ workspace });
      }
      return { sandbox, env: { PRACTICE_SETTING: 'practice' } };
    },
    transcript: new Transcript({ sessionId: 'test', agentName: 'test', agentVersion: '1' }),
    signal: new AbortController().signal,
    notices,
    notify: (message) => notices.push(message),
    ...overrides,
    limits: { ...DEFAULT_AGENT_LIMITS, ...overrides.limits },
  };
}

export interface ScriptedAgentOptions extends BuiltinOptions {
  provider?: ProviderName;
  modelId?: string;
  env?: Record<string, string>;
}

/** The built-in agent, pointed at a scripted server on loopback. */
export async function scriptedAgent(
  script: Script,
  { provider = 'compatible', modelId = 'any', env = KEYS, retry, ...options }: ScriptedAgentOptions = {},
): Promise<{ agent: Agent; model: ScriptedModel }> {
  const model = await startScriptedModel(script);
  onTestFinished(() => model.close());
  const endpoint = resolveEndpoint(`${provider}/${modelId}`, model.baseUrl(provider), env);
  return { agent: builtinAgent(endpoint, { ...options, retry: { firstBackoffMs: 1, ...retry } }), model };
}

/** Has the model make these calls in one turn, and returns the results that it was sent. */
export async function callTools(job: AgentJob, ...toolCalls: ScriptedToolCall[]): Promise<string[]> {
  const { agent, model } = await scriptedAgent([{ toolCalls }, { text: 'Done.' }]);
  await agent.work(job);
  return model.requests[1]?.toolResults ?? [];
}

export function shellCall(command: string): ScriptedToolCall {
  return { name: 'shell', input: { command } };
}

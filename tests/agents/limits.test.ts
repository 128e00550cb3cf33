import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import type { Turn } from '../support/scripted-model.js';
import { makeJob, scriptedAgent, shellCall } from './fixtures.js';

const SEARCH = { name: 'search_docs', input: { query: 'refund' } };

test("the turn limit stops the agent once the last turn's calls have run", async () => {
  const { agent, model } = await scriptedAgent(({ index }) => ({ toolCalls: [shellCall(`touch ${index}`)] }));
  const job = await makeJob({ limits: { turns: 2 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'turns' });

  expect(model.requests).toHaveLength(2);
  expect(existsSync(join(job.workspace, '1'))).toBe(true);
});

test('an agent that finishes on its last turn stopped by itself', async () => {
  const { agent } = await scriptedAgent([{ text: 'Done.' }]);

  expect(await agent.work(await makeJob({ limits: { turns: 1 } }))).toEqual({ stoppedBy: 'agent' });
});

test('the token limit counts input and output over all calls', async () => {
  const { agent } = await scriptedAgent(() => ({ toolCalls: [SEARCH] }));
  const job = await makeJob({ limits: { tokens: 330 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'tokens' });

  expect(job.transcript.usage()).toEqual({ inputTokens: 300, outputTokens: 30 });
});

test('the token limit holds on a server that reports no usage, and no usage is invented', async () => {
  const { agent } = await scriptedAgent(() => ({ toolCalls: [SEARCH], usage: null }));
  const job = await makeJob({ limits: { tokens: 300, turns: 20 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'tokens' });

  expect(job.transcript.usage()).toBeNull();
});

test.each([
  ['anthropic', 'prompt is too long: 210000 tokens > 200000 maximum'],
  ['openai', 'Your input exceeds the context window of this model.'],
  ['google', 'The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).'],
  ['compatible', "This model's maximum context length is 32768 tokens."],
] as const)('a full context window at %s is a token limit, not a fault', async (provider, message) => {
  const { agent } = await scriptedAgent([{ toolCalls: [SEARCH] }, { status: 400, message }], { provider });

  expect(await agent.work(await makeJob())).toEqual({
    stoppedBy: 'tokens',
    detail: expect.stringContaining(message),
  });
});

test('the time limit ends a running command, and the calls after it do not run', async () => {
  const { agent } = await scriptedAgent([{ toolCalls: [shellCall('sleep 100'), shellCall('touch late')] }]);
  const job = await makeJob({ limits: { timeMs: 700 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'time' });

  expect(existsSync(join(job.workspace, 'late'))).toBe(false);
});

test('the time limit ends a healthy reply that is still being generated', async () => {
  const { agent } = await scriptedAgent([{ toolCalls: Array(200).fill(SEARCH), pauseMs: 20 }]);
  const job = await makeJob({ limits: { timeMs: 700 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'time' });

  expect(job.transcript.usage()).toBeNull();
});

test.each<[string, Turn]>([
  ['a model call', { hang: true }],
  ['a wait before a retry', { status: 429, headers: { 'retry-after': '600' } }],
  ['a command', { toolCalls: [shellCall('touch started; sleep 600')] }],
])('an interrupt during %s rejects', async (_moment, turn) => {
  const { agent, model } = await scriptedAgent([turn]);
  const interrupt = new AbortController();
  const job = await makeJob({ signal: interrupt.signal });
  const hasBegun = (): boolean =>
    'hang' in turn
      ? model.requests.length > 0
      : job.notices.length > 0 || existsSync(join(job.workspace, 'started'));

  const work = agent.work(job);
  await vi.waitUntil(hasBegun, { timeout: 30_000 });
  interrupt.abort();

  await expect(work).rejects.toMatchObject({ name: 'AbortError' });
  expect(model.requests).toHaveLength(1);
});

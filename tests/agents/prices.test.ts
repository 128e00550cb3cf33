import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_AGENT_LIMITS } from '../../src/agents/agent.js';
import { commandAgent } from '../../src/agents/command.js';
import { selectJudge } from '../../src/agents/judge/select.js';
import { pricerFor } from '../../src/agents/prices.js';
import { addUsd } from '../../src/agents/usage.js';
import { judgeItems } from '../../src/grade/judge/judge-items.js';
import { loadTask } from '../../src/index.js';
import { describeShortfall } from '../../src/run/budget.js';
import { readRun } from '../../src/run/folder-reader.js';
import { RunFolderWriter } from '../../src/run/folder-writer.js';
import { manifestOf } from '../../src/run/manifest.js';
import { planAttempts } from '../../src/run/plan.js';
import type { RunSettings } from '../../src/run/records.js';
import { executeRun } from '../../src/run/run.js';
import { run } from '../report/fixtures.js';
import { paygym, readJson } from '../support/cli.js';
import { fileItem, toyTask } from '../support/toy-task.js';
import { makeFolder, makeJob, scriptedAgent } from './fixtures.js';
import { callingCommand, PRICES, pricedJob, scriptedEndpoint } from './proxy/fixtures.js';

const USAGE = { inputTokens: 1000, outputTokens: 100, cachedTokens: 0 };

test.each([
  ['anthropic/claude-sonnet-4-5', 0.0045],
  ['anthropic/claude-sonnet-4-5-20250929', 0.0045],
  ['anthropic/claude-sonnet-4-20250514', 0.0045],
  ['openai/gpt-5', 0.00225],
  ['openrouter/anthropic/claude-sonnet-4.5', 0.0045],
])('%s has its list price', async (model, costUsd) => {
  expect((await pricerFor(model))(USAGE)).toBeCloseTo(costUsd, 10);
});

test.each([
  'compatible/gpt-5',
  'anthropic/claude-sonnet-4-55',
  'anthropic/gpt-5',
  'google/gemini-2.5-pro-ultra',
  'google/gemma-3',
  'openai/gpt-99',
])('%s is not priced by guess', async (model) => {
  expect((await pricerFor(model))({ ...USAGE, reportedCostUsd: 1 })).toBeUndefined();
});

test("the user's price replaces the table's, and OpenRouter's own figure replaces both", async () => {
  const price = await pricerFor('openrouter/openai/gpt-5', { 'or/openai/gpt-5': { input: 1, output: 10 } });

  expect(price(USAGE)).toBe(0.002);
  expect(price({ ...USAGE, reportedCostUsd: 0.5 })).toBe(0.5);
});

test('every token is billed once, at the rate of its kind, by the table and by an own price alike', async () => {
  const model = 'anthropic/claude-sonnet-4-5';
  const listed = await pricerFor(model);
  const own = await pricerFor(model, { [model]: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 } });
  const tokens = fc.nat(60_000);
  const property = fc.property(tokens, tokens, tokens, tokens, (fresh, read, written, outputTokens) => {
    const usage = {
      inputTokens: fresh + read + written,
      cachedTokens: read,
      cacheWriteTokens: written,
      outputTokens,
    };
    const expected = (fresh * 300 + read * 30 + written * 375 + outputTokens * 1500) / 1e8;
    expect(own(usage)).toBeCloseTo(expected, 10);
    expect(listed(usage)).toBeCloseTo(expected, 10);
    // A server whose parts exceed the whole.
    expect(listed({ ...usage, inputTokens: fresh })).toBeLessThanOrEqual(
      addUsd(expected, fresh * 1e-6 + 1e-9),
    );
  });
  fc.assert(property, { seed: 6 });
});

test('whole cents add up exactly', () => {
  const property = fc.property(fc.array(fc.nat(1000), { maxLength: 200, size: 'max' }), (cents) => {
    const total = cents.reduce((sum, each) => sum + each, 0);
    expect(cents.map((each) => each / 100).reduce(addUsd, 0)).toBe(total / 100);
  });
  fc.assert(property, { seed: 6 });
});

test('the built-in agent stops at the cost limit', async () => {
  const { agent } = await scriptedAgent(() => ({
    toolCalls: [{ name: 'search_docs', input: { query: 'a' } }],
  }));
  const job = await pricedJob({ costUsd: 1 });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'cost' });
  expect(job.transcript.spend()).toEqual({ usage: { inputTokens: 1000, outputTokens: 100 }, costUsd: 1 });
});

test("the built-in agent takes OpenRouter's reported cost", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 1, cost: 0.25 };
  const chunk = { choices: [{ delta: { content: 'Done.' }, finish_reason: 'stop' }], usage };
  const headers = { 'content-type': 'text/event-stream' };
  const turn = { status: 200, headers, body: `data: ${JSON.stringify(chunk)}\n\n` };
  const { agent } = await scriptedAgent([turn], { provider: 'openrouter' });
  const job = await makeJob();

  await agent.work(job);

  expect(job.transcript.spend().costUsd).toBe(0.25);
});

test("a judge's answer has its cost", async () => {
  const { endpoint } = await scriptedEndpoint([{ text: 'Yes.' }]);
  const judge = selectJudge(endpoint.name, { baseUrl: endpoint.baseUrl, env: {}, prices: PRICES });

  const reply = await judge.ask({
    id: 'a',
    system: 'Judge.',
    material: 'Code.',
    question: 'Good?',
    rejected: [],
  });

  expect(reply).toMatchObject({ costUsd: 0.1 });
});

test("the run's budget leaves the attempt that it cuts short ungraded, and starts no other", async () => {
  const { endpoint } = await scriptedEndpoint(() => ({ text: 'Fine.' }));
  const settings: RunSettings = {
    ...run([]).manifest.settings,
    trials: 3,
    layers: ['unit'],
    limits: DEFAULT_AGENT_LIMITS,
    maxRunCostUsd: 0.3,
    prices: PRICES,
  };
  const agents = [commandAgent(callingCommand(2), { endpoint })];
  const directory = join(await makeFolder(), 'run');
  const costs: unknown[] = [];

  const assignments = planAttempts([toyTask({ items: [fileItem('answer')] })], agents, settings);
  const folder = new RunFolderWriter(directory, (text) => text);
  await folder.begin(await manifestOf(assignments, settings));

  await executeRun({
    assignments,
    settings,
    folder,
    concurrency: 1,
    observer: {
      started() {},
      noticed() {},
      finished() {},
      spent: (_attempt, costUsd) => costs.push(costUsd),
    },
    signal: new AbortController().signal,
  });

  const record = await readRun(directory);
  expect(record.results).toMatchObject([
    { outcome: 'graded', work: { costUsd: 0.2 } },
    { outcome: 'ungraded', fault: { kind: 'budget' }, work: null, lostSpend: { costUsd: 0.1 } },
  ]);
  expect(costs).toEqual([0.1, 0.1, 0.1]);
  expect(describeShortfall(record)).toContain('It cut 1 attempt short, and 1 did not start.');
});

test.each(['--max-cost', '--max-run-cost'])('%s refuses a model of unknown price', async (flag) => {
  const { endpoint } = await scriptedEndpoint([]);
  const args = ['run', 'checkout/classic', '-m', endpoint.name, '--base-url', endpoint.baseUrl, flag, '1'];

  const { exitCode, stderr } = await paygym(args, { cwd: await makeFolder() });

  expect(exitCode).toBe(2);
  expect(stderr).toContain('"compatible/any": { input: 3, output: 15 }');
});

test('your own price is used in any letter case', async () => {
  const price = await pricerFor('openai/gpt-5', { 'OpenAI/GPT-5': { input: 1000, output: 0 } });
  expect(price(USAGE)).toBe(1);
});

test('an attempt whose calls reported no usage is not counted as free', async () => {
  const { endpoint } = await scriptedEndpoint([{ text: 'No.' }, { text: 'No.', usage: null }]);
  const cwd = await makeFolder();
  const solver = { agent: 'builtin', model: endpoint.name, baseUrl: endpoint.baseUrl };
  const config = { tasks: 'checkout/classic', agents: [solver], prices: PRICES, trials: 2, concurrency: 1 };
  await writeFile(join(cwd, 'paygym.yaml'), JSON.stringify(config));

  expect(await paygym(['run', '--out', 'out'], { cwd })).toMatchObject({ exitCode: 0 });

  const { suites } = await readJson(cwd, 'out/summary.json');
  expect(suites).toMatchObject([
    { cost: { status: 'partial', totalUsd: null, atLeastUsd: 0.1, perAttemptUsd: null } },
  ]);
  expect((await readJson(cwd, 'out/run.json')).settings.ownServers).toEqual([solver]);
});

test('nor is a judge that reported none', async () => {
  const { endpoint } = await scriptedEndpoint(() => ({ text: 'Yes.', usage: null }));
  const judge = selectJudge(endpoint.name, { baseUrl: endpoint.baseUrl, env: {}, prices: PRICES });
  const task = await loadTask('alipay/page-pay/basic');

  const { record } = await judgeItems(judge, { task, files: await task.reference(0), seed: 0 });

  expect(record).toEqual({ model: endpoint.name, usage: null, unmetered: true });
});

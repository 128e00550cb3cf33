import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PermanentFault } from '../../src/agents/permanent-fault.js';
import { REASONING_SIGNATURE } from '../support/scripted-model.js';
import { INSTRUCTION, KEYS, makeJob, scriptedAgent, shellCall } from './fixtures.js';

const SEARCH = { name: 'search_docs', input: { query: 'refund' } };

const CASES = [
  { provider: 'anthropic', modelId: 'claude-sonnet-4-5', format: 'messages', key: KEYS.ANTHROPIC_API_KEY },
  { provider: 'openai', modelId: 'gpt-5', format: 'responses', key: KEYS.OPENAI_API_KEY },
  { provider: 'google', modelId: 'gemini-2.5-pro', format: 'gemini', key: KEYS.GEMINI_API_KEY },
  {
    provider: 'openrouter',
    modelId: 'maker/model:free',
    format: 'chat-completions',
    key: KEYS.OPENROUTER_API_KEY,
  },
  {
    provider: 'compatible',
    modelId: 'maker/model',
    format: 'chat-completions',
    key: KEYS.COMPATIBLE_API_KEY,
  },
] as const;

describe.each(CASES)('$provider', ({ provider, modelId, format, key }) => {
  test('makes a tool round trip in its own wire format, with its own key', async () => {
    const write = { name: 'write_file', input: { path: 'pay.txt', content: '支付 💳' } };
    const { agent, model } = await scriptedAgent(
      [{ text: 'Writing.', toolCalls: [write, shellCall('cat pay.txt')] }, { text: 'Done.' }],
      { provider, modelId },
    );
    const job = await makeJob();

    expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

    expect(await readFile(join(job.workspace, 'pay.txt'), 'utf8')).toBe('支付 💳');
    const toolNames = ['shell', 'read_file', 'write_file', 'edit_file', 'search_docs', 'read_doc'];
    expect(model.requests).toMatchObject([
      { format, key, model: modelId, toolNames, toolResults: [] },
      { format, key, toolResults: ['Wrote 11 bytes to pay.txt.', '支付 💳\n[exit status 0]'] },
    ]);
    expect(JSON.stringify(model.requests[0]?.body)).toContain(INSTRUCTION);
    expect(job.transcript.usage()).toEqual({ inputTokens: 200, outputTokens: 20 });
  });

  test('records reasoning and sends it back', async () => {
    const { agent, model } = await scriptedAgent(
      [{ reasoning: 'Look it up first.', toolCalls: [SEARCH] }, { text: 'Done.' }],
      { provider, modelId },
    );
    const job = await makeJob();

    await agent.work(job);

    expect(job.transcript.toJSON().steps[2]?.reasoning_content).toBe('Look it up first.');
    const expected = provider === 'compatible' ? 'Look it up first.' : REASONING_SIGNATURE;
    expect(JSON.stringify(model.requests[1]?.body)).toContain(expected);
  });

  test('retries replies that break in mid-stream, and runs none of their calls', async () => {
    const broken = { text: 'Starting', toolCalls: [SEARCH] };
    const { agent, model } = await scriptedAgent(
      [
        { ...broken, midStream: 'error' },
        { ...broken, midStream: 'disconnect' },
        { ...broken, midStream: 'end' },
        { text: 'Done.' },
      ],
      { provider, modelId },
    );
    const job = await makeJob();

    expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

    expect(job.notices).toHaveLength(3);
    expect(job.notices[0]).toContain('Scripted error in the stream');
    expect(model.requests[3]?.body).toEqual(model.requests[0]?.body);
  });

  test('asks a model that reached its output limit to go on', async () => {
    const { agent, model } = await scriptedAgent([{ text: 'First I', cutOff: true }, { text: 'Done.' }], {
      provider,
      modelId,
    });

    expect(await agent.work(await makeJob())).toEqual({ stoppedBy: 'agent' });

    expect(JSON.stringify(model.requests[1]?.body)).toContain('was cut off');
  });

  test('reports a refused key once, without the key', async () => {
    const { agent, model } = await scriptedAgent([{ status: 401, message: `Incorrect API key: ${key}` }], {
      provider,
      modelId,
    });

    const fault = await agent.work(await makeJob()).catch((error: unknown) => error);

    expect(fault).toBeInstanceOf(PermanentFault);
    expect(fault).toMatchObject({
      kind: 'model-api',
      message: expect.stringMatching(/HTTP 401: Incorrect API key: \[redacted\]\)\. Check [A-Z]+_API_KEY/),
    });
    expect(model.requests).toHaveLength(1);
  });
});

test("a compatible server is never sent another provider's key", async () => {
  const { agent, model } = await scriptedAgent([{ text: 'Done.' }], {
    env: { ...KEYS, COMPATIBLE_API_KEY: '' },
  });

  await agent.work(await makeJob());

  expect(model.requests[0]?.headers.authorization).toBeUndefined();
  expect(JSON.stringify(model.requests)).not.toContain('made-up');
});

test('Anthropic is asked to cache the conversation up to its newest message', async () => {
  const { agent, model } = await scriptedAgent([{ toolCalls: [SEARCH] }, { text: 'Done.' }], {
    provider: 'anthropic',
  });

  await agent.work(await makeJob());

  const body = model.requests[1]?.body;
  expect(body.max_tokens).toBe(32_000);
  expect(body.messages.at(-1).content.at(-1).cache_control).toEqual({ type: 'ephemeral' });
  expect(JSON.stringify(body).match(/cache_control/g)).toHaveLength(1);
});

test('OpenRouter gets signed reasoning back whole, and a request to cache for Claude', async () => {
  const { agent, model } = await scriptedAgent(
    [{ reasoning: 'Think hard.', toolCalls: [SEARCH] }, { text: 'Done.' }],
    {
      provider: 'openrouter',
      modelId: 'anthropic/claude',
    },
  );

  await agent.work(await makeJob());

  const body = model.requests[1]?.body;
  expect(body.cache_control).toEqual({ type: 'ephemeral' });
  expect(body.messages[2].reasoning_details).toEqual([
    { type: 'reasoning.text', index: 0, text: 'Think hard.', signature: REASONING_SIGNATURE },
  ]);
});

test('arguments that are not an object never reach the history, which the provider would refuse', async () => {
  const toolCalls = ['{"command": "ls', '[1]', 'null'].map((input) => ({ name: 'shell', input }));
  const { agent, model } = await scriptedAgent([{ toolCalls }, { text: 'Done.' }], { provider: 'anthropic' });

  await agent.work(await makeJob());

  expect(model.requests[1]?.body.messages[1].content).toEqual(
    toolCalls.map(() => expect.objectContaining({ type: 'tool_use', input: {} })),
  );
  expect(model.requests[1]?.toolResults).toEqual(toolCalls.map(() => expect.stringContaining('JSON object')));
});

import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtinAgent } from '../../../src/agents/builtin/agent.js';
import { eventsIn } from '../../../src/agents/proxy/events.js';
import { FORMATS } from '../../../src/agents/proxy/routes.js';
import { textChunks } from '../../../src/agents/proxy/upstream.js';
import { chatCompletions } from '../../support/model-formats/chat-completions.js';
import { gemini } from '../../support/model-formats/gemini.js';
import { messages } from '../../support/model-formats/messages.js';
import { responses } from '../../support/model-formats/responses.js';
import { INSTRUCTION, makeJob } from '../fixtures.js';
import { startProxy, WORK } from './fixtures.js';

const SEARCH = { name: 'search_docs', input: { query: 'refund' } };

test.each([
  ['anthropic', 'claude-sonnet-4-5', 0.00045],
  ['openai', 'gpt-5', 0.000225],
  ['google', 'gemini-2.5-pro', 0.000225],
  ['openrouter', 'openai/gpt-5', 0.000225],
] as const)(
  "an SDK client's conversation with %s is recorded once, and priced",
  async (provider, modelId, cost) => {
    const script = [
      { reasoning: 'Look first.', text: 'Searching.', toolCalls: [SEARCH, SEARCH] },
      { text: 'Again.', toolCalls: [SEARCH] },
      { text: 'Done.' },
    ];
    const { endpoint, access, model, job, steps, finish } = await startProxy(script, { provider, modelId });
    const baseUrl = `${access.origin}/${provider === 'google' ? 'v1beta' : 'v1'}`;
    const clientJob = await makeJob();

    await builtinAgent({ ...endpoint, baseUrl, key: access.key }).work(clientJob);

    expect(await finish()).toEqual({ stoppedBy: 'agent' });
    expect(model.requests.map(({ key }) => key)).toEqual(Array(3).fill(endpoint.key));
    expect(steps().map(({ source }) => source)).toEqual(['system', 'agent', 'agent', 'agent']);
    const [, first, second, last] = steps();
    expect(first).toMatchObject({ message: 'Searching.', reasoning_content: 'Look first.' });
    expect(last?.metrics).toMatchObject({ prompt_tokens: 100, cost_usd: expect.closeTo(cost, 10) });
    for (const step of [first, second]) {
      expect(step?.tool_calls?.[0]).toMatchObject({ function_name: SEARCH.name, arguments: SEARCH.input });
      expect(step?.observation?.results.map((result) => result.source_call_id)).toEqual(
        step?.tool_calls?.map((call) => call.tool_call_id),
      );
    }
    expect(job.transcript.toJSON().agent.tool_definitions).not.toHaveLength(0);
    // The built-in agent's own count of the same traffic agrees.
    expect(job.transcript.spend()).toEqual(clientJob.transcript.spend());
  },
);

function wholeChatReply(message: object, usage: object = { prompt_tokens: 1, completion_tokens: 1 }) {
  return { status: 200, body: { choices: [{ index: 0, message, finish_reason: 'stop' }], usage } };
}

test('repeated ids, a side conversation and compaction neither lose nor repeat anything', async () => {
  const calling = {
    role: 'assistant',
    tool_calls: [
      { id: 'same', type: 'function', function: { name: 'shell', arguments: '{"command":"ls"}' } },
    ],
  };
  const result = (content: string) => ({ role: 'tool', tool_call_id: 'same', content });
  const user = (content: string) => ({ role: 'user', content });
  const replies = [
    calling,
    { content: 'A title' },
    calling,
    calling,
    { content: 'Done.' },
    { content: 'Yes.' },
  ];
  const { ask, steps } = await startProxy(replies.map((message) => wholeChatReply(message)));
  const compacted = [user('Summary.'), calling, result('third')];

  await ask({ messages: [user(INSTRUCTION)] });
  await ask({ messages: [user('Name this.')] });
  await ask({ messages: [user(INSTRUCTION), calling, result('first')] });
  await ask({ messages: [user(INSTRUCTION), calling, result('first'), calling, result('first')] });
  await ask({ messages: compacted });
  await ask({ messages: [...compacted, { role: 'assistant', content: 'Planted.' }, user('Summary.')] });

  const outline = steps().map(
    (step) => step.observation?.results.map(({ content }) => content) ?? step.message,
  );
  expect(outline).toEqual([
    ['first'],
    'Name this.',
    'A title',
    ['first'],
    ['third'],
    'Summary.',
    'Done.',
    'Planted.',
    'Summary.',
    'Yes.',
  ]);
  expect(new Set(steps().flatMap((step) => step.tool_calls?.[0]?.tool_call_id ?? [])).size).toBe(3);
});

test('text reaches the transcript from wherever a request holds it', async () => {
  const { ask, job } = await startProxy([{ text: 'Done.' }], { provider: 'anthropic' });
  const document = { type: 'document', source: { type: 'text', data: 'mark-1' } };
  const image = { type: 'image', source: { type: 'base64', data: 'A'.repeat(5000) } };

  await ask(
    {
      system: [{ type: 'text', text: 'mark-2' }],
      tools: [{ name: 'shell', description: 'mark-3' }],
      output_config: { format: { schema: { description: 'mark-4' } } },
      messages: [
        {
          role: 'assistant',
          content: [{ type: 'tool_use', id: 'a', name: 'shell', input: { text: 'mark-5' } }],
        },
        {
          role: 'user',
          content: [document, image, { type: 'tool_result', tool_use_id: 'b', content: 'mark-6' }],
        },
      ],
    },
    '/v1/messages',
  );

  const transcript = JSON.stringify(job.transcript);
  expect(transcript.match(/mark-\d/g)?.sort()).toEqual([1, 2, 3, 4, 5, 6].map((number) => `mark-${number}`));
  expect(transcript).not.toContain('AAAA');
});

test.each([
  {
    provider: 'anthropic',
    modelId: 'claude-sonnet-4-5',
    path: '/v1/messages',
    body: {
      content: [{ type: 'text', text: 'Hi.' }],
      stop_reason: 'end_turn',
      usage: {
        input_tokens: 700,
        cache_read_input_tokens: 100,
        cache_creation_input_tokens: 200,
        output_tokens: 50,
      },
    },
    metrics: { cost_usd: expect.closeTo(0.00363, 10), extra: { cache_write_tokens: 200 } },
  },
  {
    provider: 'openai',
    modelId: 'gpt-5',
    path: '/v1/responses',
    body: {
      output: [{ type: 'message', content: [{ type: 'output_text', text: 'Hi.' }] }],
      usage: { input_tokens: 1000, input_tokens_details: { cached_tokens: 100 }, output_tokens: 50 },
    },
    metrics: { cost_usd: expect.closeTo(0.0016375, 10) },
  },
  {
    provider: 'google',
    modelId: 'gemini-2.5-pro',
    path: '/v1beta/models/other:generateContent',
    body: {
      candidates: [{ content: { parts: [{ text: 'Hi.' }] }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: 1000,
        cachedContentTokenCount: 100,
        candidatesTokenCount: 20,
        thoughtsTokenCount: 30,
      },
    },
    metrics: { cost_usd: expect.closeTo(0.0016375, 10), extra: { reasoning_tokens: 30 } },
  },
  {
    provider: 'openrouter',
    modelId: 'maker/unlisted',
    path: '/v1/chat/completions',
    body: wholeChatReply(
      { content: 'Hi.' },
      {
        prompt_tokens: 1000,
        prompt_tokens_details: { cached_tokens: 100 },
        completion_tokens: 50,
        cost: 0.25,
      },
    ).body,
    metrics: { cost_usd: 0.25 },
  },
] as const)('a reply from $provider that is not streamed is passed on and counted', async (example) => {
  const { ask, steps } = await startProxy([{ status: 200, body: example.body }], example);

  const { text } = await ask({ messages: [], input: [], contents: [] }, example.path);

  expect(JSON.parse(text)).toEqual(example.body);
  expect(steps().at(-1)).toMatchObject({
    message: 'Hi.',
    metrics: { prompt_tokens: 1000, cached_tokens: 100, completion_tokens: 50, ...example.metrics },
  });
});

test('usage is asked for in a chat stream, and hidden from a client that did not ask', async () => {
  const { ask, model, job } = await startProxy(() => ({ text: 'Hi.' }));

  const plain = await ask(WORK);
  const asking = await ask({ ...WORK, stream_options: { include_usage: true } });

  expect(model.requests[0]?.body.stream_options).toEqual({ include_usage: true });
  expect(plain.text).not.toContain('prompt_tokens');
  expect(plain.text).toMatch(/data: \[DONE\]\n\n$/);
  expect(asking.text).toContain('prompt_tokens');
  expect(job.transcript.spend()).toEqual({ usage: { inputTokens: 200, outputTokens: 20 }, costUsd: 0.2 });
});

test.each([
  ['chat', chatCompletions],
  ['messages', messages],
  ['responses', responses],
  ['gemini', gemini],
] as const)('a %s stream reads the same however its bytes are cut up', async (name, server) => {
  const words = fc.string({ unit: 'grapheme', minLength: 1 });
  const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  const property = fc.asyncProperty(
    words,
    cuts,
    fc.constantFrom('\n', '\r\n'),
    async (text, sizes, newline) => {
      const toolCalls = [{ id: 'a', name: 'write', json: JSON.stringify({ text }) }];
      const usage = { inputTokens: 7, outputTokens: 3 };
      const sent = { id: '1', text, reasoning: text, toolCalls, usage, cutOff: false };
      const lines = [...server.content(sent), ...server.ending(sent)].map(
        ({ data }) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}${newline}${newline}`,
      );
      const bytes = Buffer.from(lines.join(''));
      const pieces: Buffer[] = [];
      for (let at = 0; at < bytes.length; at += pieces.at(-1)?.length ?? 0) {
        pieces.push(bytes.subarray(at, at + (sizes[pieces.length % sizes.length] ?? 1)));
      }

      const reader = FORMATS[name].replyReader();
      for await (const event of eventsIn(textChunks(Readable.from(pieces)))) reader.take(event.data);

      const reply = reader.reply();
      expect([reply.texts.join(''), reply.reasoning.join('')]).toEqual([text, text]);
      expect(reply).toMatchObject({ usage, toolCalls: [{ name: 'write', input: { text } }] });
      expect(reply.finishReason).toBeDefined();
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 25 });
});

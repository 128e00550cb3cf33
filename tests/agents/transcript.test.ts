import { expect, test } from 'vitest';
import { Transcript } from '../../src/agents/transcript.js';
import { INSTRUCTION, makeJob, scriptedAgent } from './fixtures.js';

const HEADER = { sessionId: 'attempt-1', agentName: 'builtin', agentVersion: '1.2.3' };
const timestamp = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);

test("the built-in agent's work is an ATIF document, with no key of our own outside `extra`", async () => {
  const toolCalls = [
    { name: 'read_file', input: { path: 'app.js' } },
    { name: 'shell', input: '{"comm' },
  ];
  const { agent } = await scriptedAgent([{ reasoning: 'Read first.', toolCalls }, { text: 'Done.' }]);
  const transcript = new Transcript({ ...HEADER, model: 'compatible/any' });

  await agent.work(await makeJob({ transcript }));

  const metrics = { prompt_tokens: 100, completion_tokens: 10, cached_tokens: 0 };
  expect(JSON.parse(JSON.stringify(transcript))).toStrictEqual({
    schema_version: 'ATIF-v1.7',
    session_id: 'attempt-1',
    agent: { name: 'builtin', version: '1.2.3', model_name: 'compatible/any' },
    steps: [
      { step_id: 1, timestamp, source: 'system', message: expect.any(String) },
      { step_id: 2, timestamp, source: 'user', message: INSTRUCTION },
      {
        step_id: 3,
        timestamp,
        source: 'agent',
        message: '',
        reasoning_content: 'Read first.',
        tool_calls: [
          { tool_call_id: 'call_0_0', function_name: 'read_file', arguments: { path: 'app.js' } },
          {
            tool_call_id: 'call_0_1',
            function_name: 'shell',
            arguments: {},
            extra: { malformed_arguments: '{"comm' },
          },
        ],
        observation: {
          results: [
            { source_call_id: 'call_0_0', content: 'starter' },
            { source_call_id: 'call_0_1', content: expect.stringMatching(/^Error: /) },
          ],
        },
        metrics,
        extra: { finish_reason: 'tool_calls' },
      },
      { step_id: 4, timestamp, source: 'agent', message: 'Done.', metrics, extra: { finish_reason: 'stop' } },
    ],
    final_metrics: {
      total_steps: 4,
      total_prompt_tokens: 200,
      total_completion_tokens: 20,
      total_cached_tokens: 0,
    },
  });
});

test('a transcript that no agent wrote to still has a step, and no usage', () => {
  const transcript = new Transcript(HEADER);

  expect(transcript.toJSON().steps).toEqual([
    { step_id: 1, timestamp, source: 'system', message: expect.any(String) },
  ]);
  expect(transcript.usage()).toBeNull();
});

test('a result goes to the newest call with its id, since some servers reuse ids', () => {
  const transcript = new Transcript(HEADER);

  for (const content of ['first', 'second']) {
    transcript.addAgentStep({ message: '', toolCalls: [{ id: 'call_0', name: 'shell', input: {} }] });
    transcript.addToolResult('call_0', content);
  }

  expect(transcript.toJSON().steps.map((step) => step.observation?.results)).toEqual([
    [{ source_call_id: 'call_0', content: 'first' }],
    [{ source_call_id: 'call_0', content: 'second' }],
  ]);
});

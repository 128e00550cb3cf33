import { expect, test } from 'vitest';
import { PermanentFault } from '../../src/agents/permanent-fault.js';
import { Fault } from '../../src/support/errors.js';
import type { ErrorTurn } from '../support/scripted-model.js';
import { KEYS, makeJob, scriptedAgent } from './fixtures.js';

const DONE = { text: 'Done.' };
const SEARCH_TURN = { toolCalls: [{ name: 'search_docs', input: { query: 'refund' } }] };

async function faultOf(work: Promise<unknown>): Promise<Fault> {
  const outcome = await work.catch((error: unknown) => error);
  expect(outcome).toBeInstanceOf(Fault);
  expect(outcome).toMatchObject({ kind: 'model-api' });
  return outcome as Fault;
}

test("two 429s are waited out in view of the user, off the agent's clock and turns", async () => {
  const limited = { status: 429, message: `Slow down, ${KEYS.COMPATIBLE_API_KEY}` };
  const { agent } = await scriptedAgent([
    { ...limited, headers: { 'retry-after': '1' } },
    { ...limited, headers: { 'retry-after': '60', 'retry-after-ms': '600' } },
    DONE,
  ]);
  const job = await makeJob({ limits: { timeMs: 1500, turns: 1 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

  expect(job.notices).toEqual([
    'compatible/any failed (HTTP 429: Slow down, [redacted]). Retry 1 of 8 in 1 s.',
    'compatible/any failed (HTTP 429: Slow down, [redacted]). Retry 2 of 8 in 0.6 s.',
  ]);
});

test('endless 429s end in a fault that may be tried again', async () => {
  const { agent, model } = await scriptedAgent(() => ({ status: 429, headers: { 'retry-after': '0' } }));

  const fault = await faultOf(agent.work(await makeJob()));

  expect(fault).not.toBeInstanceOf(PermanentFault);
  expect(fault.message).toContain('after 9 requests');
  expect(model.requests).toHaveLength(9);
});

test('the waits for one call are bounded in total', async () => {
  const { agent, model } = await scriptedAgent(() => ({ status: 503, headers: { 'retry-after-ms': '20' } }), {
    retry: { totalWaitMs: 50 },
  });

  await faultOf(agent.work(await makeJob()));

  expect(model.requests).toHaveLength(3);
});

test.each<[string, Partial<ErrorTurn>]>([
  ['seconds', { headers: { 'retry-after': '7200' } }],
  ['a date', { headers: { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' } }],
  ["Google's body", { body: { error: { message: 'Quota', details: [{ retryDelay: '7200s' }] } } }],
])('a wait beyond the budget, given in %s, is a fault at once', async (_form, turn) => {
  const { agent, model } = await scriptedAgent([{ status: 429, ...turn }]);

  const fault = await faultOf(agent.work(await makeJob()));

  expect(fault.message).toContain('asks for a wait of');
  expect(model.requests).toHaveLength(1);
});

test('timeouts, conflicts and server errors are retried, whatever their body and headers', async () => {
  const { agent } = await scriptedAgent([
    { status: 408 },
    { status: 409, headers: { 'retry-after': 'soon' } },
    { status: 429, message: 'Too many tokens a minute for this context length' },
    { status: 502, body: '<html>\n<h1>Bad Gateway</h1>\n</html>' },
    { status: 529, body: '' },
    DONE,
  ]);
  const job = await makeJob();

  expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

  expect(job.notices).toHaveLength(5);
  expect(job.notices.join()).not.toContain('\n');
});

test("a request that hangs past the time limit is an outage, not the agent's time", async () => {
  const { agent } = await scriptedAgent(({ index }) => (index === 0 ? { hang: true } : DONE), {
    retry: { silenceMs: 1000 },
  });
  const job = await makeJob({ limits: { timeMs: 900 } });

  expect(await agent.work(job)).toEqual({ stoppedBy: 'agent' });

  expect(job.notices[0]).toContain('no output for 1 s');
});

test('replies that always stall end in a fault', async () => {
  const { agent } = await scriptedAgent(() => ({ text: 'Starting', midStream: 'hang' }), {
    retry: { silenceMs: 100, totalWaitMs: 150 },
  });

  const fault = await faultOf(agent.work(await makeJob()));

  expect(fault.message).toContain('after 2 requests (no output');
});

test('a server that was never reached is given up on early, naming its address', async () => {
  const { agent, model } = await scriptedAgent([]);
  await model.close();

  const fault = await faultOf(agent.work(await makeJob()));

  expect(fault.message).toMatch(/after 3 requests .*ECONNREFUSED/);
  expect(fault.message).toContain(model.baseUrl('compatible'));
});

test.each<[ErrorTurn, string]>([
  [{ status: 404, message: 'No such model' }, 'compatible/any was not found at http://127.0.0.1'],
  [{ status: 403 }, 'Check COMPATIBLE_API_KEY'],
  [{ status: 400, body: { error: { message: 'Bad', details: [{ reason: 'API_KEY_INVALID' }] } } }, 'API_KEY'],
  [{ status: 402 }, 'no credit'],
  [{ status: 429, body: { error: { message: 'Quota', code: 'insufficient_quota' } } }, 'no credit'],
  [{ status: 400, body: { detail: 'Tools are switched off' } }, 'Tools are switched off'],
])('%j is permanent and is not retried', async (turn, advice) => {
  const { agent, model } = await scriptedAgent([turn]);

  const fault = await faultOf(agent.work(await makeJob()));

  expect(fault).toBeInstanceOf(PermanentFault);
  expect(fault.message).toContain(advice);
  expect(model.requests).toHaveLength(1);
});

test('a request refused later in a conversation is a fault of that attempt only', async () => {
  const { agent, model } = await scriptedAgent([SEARCH_TURN, { status: 400 }]);
  const job = await makeJob();

  expect(await faultOf(agent.work(job))).not.toBeInstanceOf(PermanentFault);

  expect(model.requests).toHaveLength(2);
  expect(job.transcript.toJSON().steps.at(-1)?.observation?.results).toHaveLength(1);
});

import { expect, test } from 'vitest';
import { commandAgent } from '../../../src/agents/command.js';
import type { Turn } from '../../support/scripted-model.js';
import { KEYS } from '../fixtures.js';
import { callingCommand, pricedJob, QUICK_RETRIES, scriptedEndpoint, startProxy, WORK } from './fixtures.js';

const OK: Turn = { text: 'Fine.' };
const TITLE = { stream: true, messages: [{ role: 'user', content: 'Name this.' }] };
const FAULT = { name: 'Fault', kind: 'model-api' };
const times = (count: number, turn: Turn): Turn[] => Array(count).fill(turn);

/** Hangs up once the text has come. */
async function readUntil(text: string, { body }: Response): Promise<void> {
  for await (const chunk of body ?? []) if (Buffer.from(chunk).includes(text)) return;
}

test.each<[string, number, Turn[]]>([
  ['an outage that passes', 1, [{ status: 529 }, { status: 429 }, OK]],
  ['a broken stream that the program asks for again', 2, [{ text: 'Fi', midStream: 'disconnect' }, OK]],
  ['its own malformed request', 2, [OK, { status: 400 }]],
  [
    'a 400 that quotes words about keys',
    2,
    [OK, { status: 400, message: 'No API_KEY_INVALID, "insufficient_quota"' }],
  ],
  ['a full context window', 2, [OK, { status: 400, message: 'prompt is too long' }]],
  ['a 404 that a plain request does not get', 2, [OK, { status: 404 }, OK]],
  ['a 500 that a plain request does not get', 2, [OK, ...times(3, { status: 500 }), OK]],
])('a program is graded after %s', async (_name, calls, script) => {
  const { ask, finish, model } = await startProxy(script);

  for (let call = 0; call < calls; call++) await ask(WORK);

  expect(await finish()).toEqual({ stoppedBy: 'agent' });
  expect(model.requests).toHaveLength(script.length);
});

test.each<[string, number, Turn[]]>([
  ['an outage that lasts', 2, [OK, ...times(3, { status: 503 })]],
  ['a 500 that a plain request gets too', 2, [OK, ...times(4, { status: 500 })]],
  ['a refused key', 2, [OK, { status: 401 }]],
  ['a 403 that a plain request gets too', 2, [OK, ...times(2, { status: 403 })]],
  [
    'an empty account',
    2,
    [OK, { status: 400, message: 'Your credit balance is too low to access the API.' }],
  ],
  ['an unknown model', 1, [{ status: 404 }]],
  ['nothing but refusals', 2, times(2, { status: 400 })],
  ['a last stream that reports an error', 2, [OK, { text: 'Fi', midStream: 'error' }]],
  ['a last stream that is cut', 2, [OK, { text: 'Fi', midStream: 'disconnect' }]],
  ['a last stream that ends early', 2, [OK, { text: 'Fi', midStream: 'end' }]],
])('a program is not graded after %s', async (_name, calls, script) => {
  const { ask, finish, model } = await startProxy(script);

  for (let call = 0; call < calls; call++) await ask(WORK);

  await expect(finish()).rejects.toMatchObject(FAULT);
  expect(model.requests).toHaveLength(script.length);
});

test.each<Turn>([{ status: 400 }, { text: 'Fi', midStream: 'error' }])(
  'an answered side request does not make up for %j in the real work',
  async (failure) => {
    const { ask, finish } = await startProxy([failure, OK]);

    await ask(WORK);
    await ask(TITLE);

    await expect(finish()).rejects.toMatchObject(FAULT);
  },
);

test('a program that gives up while the proxy is retrying is not graded', async () => {
  const giveUp = new AbortController();
  const { ask, finish } = await startProxy(({ index }) => {
    if (index === 1) giveUp.abort();
    return { status: 503 };
  });

  await ask(WORK, undefined, { signal: giveUp.signal });

  await expect(finish()).rejects.toMatchObject(FAULT);
});

test('a program that gives up on a stream that has stalled is not graded', async () => {
  const stalled: Turn = { text: '!', midStream: 'hang' };
  const { post, finish } = await startProxy([OK, stalled], { retry: { silenceMs: 500 } });
  await (await post(WORK)).text();

  await readUntil('!', await post(WORK));

  await expect(finish()).rejects.toMatchObject({ ...FAULT, message: expect.stringContaining('no output') });
});

test('a program that leaves a healthy stream is graded, even if the stream breaks later', async () => {
  const breaking: Turn = { reasoning: 'Hm.', text: 'Fi', pauseMs: 100, midStream: 'disconnect' };
  const { post, finish } = await startProxy([breaking]);

  await (await post(WORK)).body?.cancel();

  expect(await finish()).toEqual({ stoppedBy: 'agent' });
});

test('a call that fails after the program has got on without it is no outage', async () => {
  const giveUp = new AbortController();
  let second: Promise<unknown> | undefined;
  const { ask, finish } = await startProxy(async ({ index }) => {
    if (index === 1) {
      giveUp.abort();
      return { ...OK, pauseMs: 20 };
    }
    second = ask(WORK);
    await second;
    return { status: 503 };
  });

  await ask(WORK, undefined, { signal: giveUp.signal });
  await second;

  expect(await finish()).toEqual({ stoppedBy: 'agent' });
});

test("waiting for the provider is off the agent's clock", async () => {
  const slowDown = { status: 429, headers: { 'retry-after-ms': '1200' } };
  const { ask, finish } = await startProxy([slowDown, OK], { limits: { timeMs: 1000 } });

  expect((await ask(WORK)).text).toContain('[DONE]');
  expect(await finish()).toEqual({ stoppedBy: 'agent' });
});

test('a stream is passed on as it comes, and hanging up on it does not dodge the bill', async () => {
  const slow = { text: 'Slowly.', pauseMs: 40 };
  const { post, ask, finish, job, model } = await startProxy(() => slow, { limits: { costUsd: 0.1 } });

  const { body } = await post(WORK);
  expect(job.transcript.usage()).toBeNull();
  await body?.cancel();
  const next = await ask(WORK);

  expect(next.status).toBe(400);
  expect(await finish()).toEqual({ stoppedBy: 'cost' });
  expect(job.transcript.spend().costUsd).toBe(0.1);
  expect(model.requests).toHaveLength(1);
});

test('parallel requests cannot pass the turn limit', async () => {
  const { ask, finish, model } = await startProxy(() => OK, { limits: { turns: 3 } });

  await Promise.all(Array.from({ length: 20 }, () => ask(WORK)));

  expect(await finish()).toEqual({ stoppedBy: 'turns' });
  expect(model.requests).toHaveLength(3);
});

test('a server that reports no usage is held to the cost limit, and no cost is invented', async () => {
  const { ask, finish, job } = await startProxy(() => ({ ...OK, usage: null }), {
    limits: { costUsd: 0.01 },
  });

  await ask(WORK);
  await ask(WORK);

  expect(await finish()).toEqual({ stoppedBy: 'cost' });
  expect(job.transcript.spend()).toEqual({ usage: null, unmetered: true });
});

test.each([
  [{ tokens: 200 }, 'tokens'],
  [{ costUsd: 0.2 }, 'cost'],
])('a sandboxed program that never sees the real key is ended at %j', async (limits, stoppedBy) => {
  const { endpoint, model } = await scriptedEndpoint(() => OK);
  const job = await pricedJob(limits);

  const stop = await commandAgent(`env; ${callingCommand(5)}; sleep 600`, { endpoint }).work(job);

  expect(stop).toEqual({ stoppedBy });
  expect(model.requests).toHaveLength(2);
  expect(JSON.stringify(job.transcript)).toContain('PAYGYM_MODEL_ID=any');
  expect(JSON.stringify(job.transcript)).not.toContain(KEYS.COMPATIBLE_API_KEY);
});

test.each([
  ['exits with status 0 after an outage', callingCommand(1), {}, 'Gave up on compatible/any'],
  ['fails before it calls the model', 'exit 3', {}, 'exited with status 3'],
  ['hangs before it calls the model', 'sleep 600', { timeMs: 100 }, 'ran out of time'],
])('a sandboxed program that %s is not graded', async (_name, command, limits, cause) => {
  const { endpoint } = await scriptedEndpoint(() => ({ status: 503 }));

  const work = commandAgent(command, { endpoint, retry: QUICK_RETRIES }).work(await pricedJob(limits));

  await expect(work).rejects.toMatchObject({ ...FAULT, message: expect.stringContaining(cause) });
});

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import {
  type Check,
  type CheckDefinition,
  defineTask,
  eventually,
  fieldsOf,
  Grader,
  type GradingHost,
  startApp,
  startService,
} from '../../src/index.js';
import { scratchFolder } from '../support/scratch.js';
import { treeOf } from '../support/toy-task.js';

const RUBRIC =
  'title: Toy\nbrief: Work.\nconventions: None.\nrequirements: [{ id: works, text: It works. }]\n';
const APP = `
const fs = require('node:fs');
const { DATA_DIR, PORT, SERVICE_URL } = process.env;
let calls = 0;
const routes = {
  '/die': () => process.exit(1),
  '/hang': () => void setTimeout(() => { for (;;); }),
  '/call': (id) => fetch(SERVICE_URL + '/things/' + id).then(() => '', () => ''),
  '/text': () => 'not JSON',
  '/calls': () => JSON.stringify({ calls: ++calls }),
  '/save': () => fs.writeFileSync(DATA_DIR + '/saved.json', '{"rows":[{"size":3}]}'),
  '/link': (to) => fs.symlinkSync(to, DATA_DIR + '/linked.json'),
  '/call-bug': () => fetch(SERVICE_URL + '/bug').then(() => '', () => ''),
};
require('node:http').createServer(async (request, response) => {
  const [path, query] = request.url.split('?');
  response.end(await routes[path]?.(query));
}).listen(PORT);
`;

const grader = new Grader();
afterAll(() => grader.close());

async function startWorld(host: GradingHost) {
  const service = await startService(host, {
    'GET /bug': () => JSON.parse('{'),
    'GET /things/:id': () => ({}),
  });
  const env = { SERVICE_URL: service.url };
  return { service, nested: await startApp(host, { command: 'node app.cjs', reach: [service.port], env }) };
}

type World = Awaited<ReturnType<typeof startWorld>>;
type Body = CheckDefinition<World>['check'];

async function taskOf(bodies: Record<string, Body>, exclusive = false) {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'rubric.yaml'), RUBRIC);
  const checks = Object.entries(bodies).map(([id, check]) => ({
    id,
    title: id,
    requirement: 'works',
    exclusive,
    check,
  }));
  return defineTask({ id: 'toy/app', folder, startWorld, checks });
}

/** Each item's status and what happened, or the fault. */
async function grade(bodies: Record<string, Body>, exclusive = false) {
  const result = await grader.grade(await taskOf(bodies, exclusive), treeOf({ 'app.cjs': APP }));
  if (result.outcome === 'ungraded') return result.fault.detail;
  return Object.fromEntries(
    result.items.map(({ id, status, evidence }) => [id, `${status}: ${evidence.happened}`]),
  );
}

async function get(check: Check<World>, path: string) {
  return (await check.world()).nested.app.client.request('GET', path);
}

function expectEqual(check: Check<World>, actual: unknown, expected: unknown) {
  check.expect(actual === expected, { expected: String(expected), happened: String(actual) });
}

test("a bad reply or data file is the app's failure, and leaves nothing ungraded", async () => {
  const outside = join(await scratchFolder(), 'outside.json');
  await writeFile(outside, '{"size":3}');
  const results = await grade({
    text: async (check) => expectEqual(check, fieldsOf(await get(check, '/text')).string('id'), 'a'),
    field: async (check) =>
      expectEqual(
        check,
        fieldsOf(await get(check, '/calls'))
          .object('a')
          .string('b'),
        'a',
      ),
    async saved(check) {
      await get(check, '/save');
      const saved = await (await check.world()).nested.readDataJson('saved.json');
      expectEqual(check, saved.list('rows')[0]?.integer('size'), 3);
    },
    async linked(check) {
      await get(check, `/link?${outside}`);
      expectEqual(check, (await (await check.world()).nested.readDataJson('linked.json')).integer('size'), 3);
    },
    async soon(check) {
      await eventually(async () =>
        expectEqual(check, fieldsOf(await get(check, '/calls')).integer('calls') > 3, true),
      );
    },
    never: (check) => eventually(() => expectEqual(check, 'this', 'that'), { timeoutMs: 100 }),
  });
  expect(results).toEqual({
    text: 'fail: the app answered HTTP 200 not JSON',
    field: expect.stringMatching(/^fail: it is missing: the app answered HTTP 200/),
    saved: 'pass: 3',
    linked: 'fail: there is no such file',
    soon: 'pass: true',
    never: 'fail: this',
  });
});

test('an app that dies fails the item that killed it, and no other', async () => {
  const results = await grade({
    kills: async (check) => expectEqual(check, (await get(check, '/die')).status, 0),
    bystander: async (check) => expectEqual(check, (await get(check, '/text')).status, 200),
  });
  expect(results).toEqual({ kills: 'fail: it died or hung', bystander: 'pass: 200' });
});

test('an app that hangs fails the item that hung it, and the next gets a new one', async () => {
  const hangs: Body = async (check) => {
    const { client } = (await check.world()).nested.app;
    // Only so that the test need not wait out the health check's 20 seconds.
    const request = client.request.bind(client);
    await request('GET', '/hang');
    vi.spyOn(client, 'request').mockImplementation((method, path) =>
      request(method, path, { timeoutMs: 200 }),
    );
    await eventually(async () => expectEqual(check, (await get(check, '/text')).status, 0));
  };
  const next: Body = async (check) => expectEqual(check, (await get(check, '/text')).status, 200);
  expect(await grade({ hangs, next }, true)).toEqual({ hangs: 'fail: it died or hung', next: 'pass: 200' });
});

test("a miss's timeline has the app's calls to the service that fit the check's own filters", async () => {
  const task = await taskOf({
    async mine(check) {
      const { service } = await check.world();
      service.follow({ mentioning: 'mine' });
      service.disrupt({ mentioning: 'mine', route: 'GET /things/:id', effect: 'lose-reply' });
      await get(check, '/call?other');
      await get(check, '/call?mine');
      expectEqual(check, 'this', 'that');
    },
  });
  const result = await grader.grade(task, treeOf({ 'app.cjs': APP }));
  const timeline = result.outcome === 'graded' ? result.items[0]?.timeline : undefined;
  expect(timeline?.slice(2).map(({ from, to, text }) => `${from} > ${to}: ${text}`)).toEqual([
    'user > app: GET /call?mine',
    'app > service: GET /things/mine',
    'service > app: HTTP 200 (disruption: lose-reply)',
    'app > user: HTTP 200',
  ]);
});

const restarts: Body = async (check) => {
  const { nested } = await check.world();
  await get(check, '/save');
  await get(check, '/calls');
  await nested.app.restart();
  const files = [...(await nested.readData()).keys()];
  expectEqual(check, `${files} ${(await get(check, '/calls')).text}`, 'saved.json {"calls":1}');
};

test('a restart keeps the files and loses the memory', async () => {
  expect(await grade({ restarts }, true)).toEqual({ restarts: 'pass: saved.json {"calls":1}' });
});

test.each<[string, Body, string]>([
  ['restarts the app beside others', restarts, 'it kills the app while other checks are running'],
  [
    "disrupts everyone's requests",
    async (check) => void (await check.world()).service.disrupt({ effect: 'hang' }),
    'aim at its own with `mentioning`',
  ],
  [
    'forgets an await',
    (check) => check.expect(Promise.resolve(false) as never, { expected: 'a', happened: 'b' }),
    'Add `await`',
  ],
  [
    "meets a bug in the pack's service",
    async (check) => expectEqual(check, (await get(check, '/call-bug')).status, 201),
    "The pack's service broke on GET /bug",
  ],
])('a check that %s gives a fault, and no score', async (_case, body, detail) => {
  expect(await grade({ body })).toContain(detail);
});

test('a missing starter or reference is named when it is needed', async () => {
  const task = await taskOf({ restarts });
  await expect(task.starter(0)).rejects.toThrow(`There is no folder ${task.folder}/starter. Create it`);
  await expect(task.reference(0)).rejects.toThrow(`There is no folder ${task.folder}/reference. Create it`);
});

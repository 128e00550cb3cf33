import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { type Check, NoEvidence } from '../../src/contract/check.js';
import type { Task } from '../../src/contract/task.js';
import { type GradeOptions, Grader } from '../../src/grade/grader.js';
import { fileItem, toyItem, toyTask, treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());

const FINE = { expected: 'fine', happened: 'fine' };

async function graded(task: Task, files = treeOf({}), options?: GradeOptions) {
  const grade = await grader.grade(task, files, options);
  if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
  return { ...grade, statuses: Object.fromEntries(grade.items.map(({ id, status }) => [id, status])) };
}

test('a failure carries what was sent, what was expected, what happened and what it costs', async () => {
  const loss = { label: 'goods', amount: 500, unit: 'CNY' };
  const item = toyItem('a', (check) => {
    check.step('Sent a forgery.');
    check.expect(false, { expected: 'a refusal', happened: 'it shipped', loss });
  });
  const grade = await graded(toyTask({ items: [item] }));
  expect(grade.items[0]).toMatchObject({
    status: 'fail',
    evidence: { sent: ['Sent a forgery.'], expected: 'a refusal', happened: 'it shipped' },
  });
  expect(grade.moneyAtRisk).toEqual([loss]);
});

test('a failed precondition is no evidence, which costs no money but earns nothing and is unsafe', async () => {
  const loss = { label: 'goods', amount: 500, unit: 'CNY' };
  const check = (item: Check<unknown>) =>
    item.given('it works at all', () => item.expect(false, { ...FINE, loss }));
  const grade = await graded(toyTask({ items: [toyItem('a', check, { severity: 'critical' })] }));
  expect(grade).toMatchObject({ score: 0, safe: false, moneyAtRisk: [], statuses: { a: 'no-evidence' } });
});

test('only the chosen layers count, and leaving out a critical item leaves safety unassessed', async () => {
  const items = [fileItem('a', { layer: 'static' }), fileItem('b', { severity: 'critical' })];
  const grade = await graded(toyTask({ items }), treeOf({ a: 'right' }), { layers: ['static'] });
  expect(grade).toMatchObject({ score: 1, safe: null, layers: ['static'], statuses: { a: 'pass' } });
  await expect(grader.grade(toyTask({ items }), treeOf({}), { layers: ['e2e'] })).rejects.toThrow(
    'It has: static, unit',
  );
});

test('a check that throws is retried, and then leaves the snapshot ungraded rather than at zero', async () => {
  let tries = 0;
  const breaksUntil = (lastBadTry: number) =>
    toyItem('a', (check) => {
      if (++tries <= lastBadTry) throw new TypeError('a bug of ours');
      check.expect(true, FINE);
    });
  expect((await graded(toyTask({ items: [breaksUntil(2)] }))).score).toBe(1);
  const grade = await grader.grade(toyTask({ items: [breaksUntil(99)] }), treeOf({}));
  expect(grade).toMatchObject({
    outcome: 'ungraded',
    fault: { kind: 'grader', detail: expect.stringContaining('a bug of ours') },
  });
  expect(grade).not.toHaveProperty('score');
});

test('a check that expects nothing beyond its preconditions is a fault, never a pass', async () => {
  const item = toyItem('a', (check) => check.given('it is set up', () => check.expect(true, FINE)));
  expect(await grader.grade(toyTask({ items: [item] }), treeOf({}))).toMatchObject({ outcome: 'ungraded' });
});

test('a sandbox that will not start is ungraded, and an app that will not start is a graded failure', async () => {
  const items = [toyItem('a', async (check) => check.expect(Boolean(await check.world()), FINE))];
  const noSandbox = toyTask({
    items,
    startWorld: (host) => host.openSandbox({ workspace: '/no/such/folder' }),
  });
  expect(await grader.grade(noSandbox, treeOf({}))).toMatchObject({
    outcome: 'ungraded',
    fault: { kind: 'sandbox' },
  });
  const noApp = toyTask({ items, startWorld: () => Promise.reject(new NoEvidence('It exited.')) });
  expect((await graded(noApp)).items[0]).toMatchObject({
    status: 'no-evidence',
    evidence: { happened: 'It exited.' },
  });
});

test('a wrong that is only delayed is caught before the app is stopped', async () => {
  type Shop = { shipped: boolean };
  const item = toyItem<Shop>('a', async (check) => {
    const shop = await check.world();
    const assert = async () =>
      check.expect(!shop.shipped, { expected: 'nothing shipped', happened: `shipped: ${shop.shipped}` });
    await assert();
    check.beforeStop(assert);
  });
  const task = toyTask<Shop>({
    items: [item],
    startWorld: async () => ({ shipped: false }),
    settleWorld: async (shop) => {
      shop.shipped = true;
    },
  });
  expect((await graded(task)).items[0]).toMatchObject({
    status: 'fail',
    evidence: { happened: 'shipped: true' },
  });
});

test('exclusive items run alone, after the shared ones', async () => {
  const events: string[] = [];
  const logged = (id: string, exclusive: boolean) =>
    toyItem(
      id,
      async (check) => {
        events.push(`${id} began`);
        await delay(5);
        events.push(`${id} ended`);
        check.expect(true, FINE);
      },
      { exclusive },
    );
  await graded(
    toyTask({ items: [logged('x', true), logged('a', false), logged('y', true), logged('b', false)] }),
  );
  expect(events).toEqual([
    'a began',
    'b began',
    'a ended',
    'b ended',
    'x began',
    'x ended',
    'y began',
    'y ended',
  ]);
});

test('when one item kills the app, only that item fails, even if it saw nothing wrong', async () => {
  type App = { alive: boolean };
  const uses = (id: string, kills: boolean) =>
    toyItem<App>(id, async (check) => {
      const app = await check.world();
      if (kills) app.alive = false;
      await delay(5);
      check.expect(app.alive || kills, FINE);
    });
  const task = toyTask<App>({
    items: [uses('before', false), uses('killer', true), uses('after', false)],
    startWorld: async () => ({ alive: true }),
    isWorldBroken: async (app) => !app.alive,
  });
  expect((await graded(task)).statuses).toEqual({ before: 'pass', killer: 'fail', after: 'pass' });
});

test("an item's random values depend on the seed and on nothing else", async () => {
  const draws = toyItem('draws', (check) =>
    check.expect(true, { expected: '', happened: check.random.text(12) }),
  );
  const drawn = async (seed: number, items = [draws]) =>
    (await graded(toyTask({ items }), treeOf({}), { seed })).items.at(-1)?.evidence.happened;
  expect(await drawn(1)).toBe(await drawn(1, [{ ...draws, id: 'other' }, draws]));
  expect(await drawn(1)).not.toBe(await drawn(2));
});

test('an interrupted grading rejects, and releases what it took', async () => {
  const controller = new AbortController();
  let isReleased = false;
  const item = toyItem('a', async (check) => {
    await check.world();
    controller.abort(new Error('stop'));
    await new Promise(() => {});
  });
  const startWorld: Task['startWorld'] = async (host) =>
    host.onClose(() => {
      isReleased = true;
    });
  await expect(
    grader.grade(toyTask({ items: [item], startWorld }), treeOf({}), { signal: controller.signal }),
  ).rejects.toThrow('stop');
  expect(isReleased).toBe(true);
});

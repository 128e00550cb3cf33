import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import type { Graded } from '../../src/contract/grade.js';
import type { CheckedItem, GradingHost } from '../../src/contract/task.js';
import { type GradeOptions, Grader } from '../../src/grade/grader.js';
import { renderGrade } from '../../src/report/terminal/grade.js';
import { RunFolderWriter } from '../../src/run/folder-writer.js';
import { serveOnLoopback } from '../support/servers.js';
import { toyItem, toyTask, treeOf } from '../support/toy-task.js';

const grader = new Grader();
afterAll(() => grader.close());

const SEEN = { expected: 'right', happened: 'looked' };

async function graded(
  items: CheckedItem<GradingHost>[],
  options?: GradeOptions,
  by = grader,
): Promise<Graded> {
  const startWorld = async (host: GradingHost): Promise<GradingHost> => {
    say(host, 'booting');
    return host;
  };
  const grade = await by.grade(toyTask({ items, startWorld }), treeOf({}), options);
  if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
  return grade;
}

function say(host: GradingHost, text: string): void {
  host.timelines?.current()?.add({ from: 'buyer', to: 'app', text });
}

function saying(id: string, texts: readonly string[], passes = false): CheckedItem<GradingHost> {
  return toyItem(id, async (check) => {
    const host = await check.world();
    for (const text of texts) {
      say(host, text);
      await nextTurn();
    }
    try {
      check.expect(passes, SEEN);
    } finally {
      say(host, 'tidying up');
    }
  });
}

const textsOf = ({ items }: Graded) => items.map(({ timeline }) => timeline?.map(({ text }) => text));

test('items that run at once each keep their own events, up to the miss', async () => {
  const items = [saying('a', ['a1', 'a2']), saying('b', ['b1', 'b2']), saying('c', ['c1'], true)];
  expect(textsOf(await graded(items))).toEqual([['a1', 'a2'], ['b1', 'b2'], undefined]);
  const trusted = await graded(items, {}, new Grader({ isTrusted: true }));
  expect(textsOf(trusted)).toEqual([undefined, undefined, undefined]);
});

test('polls are folded, and a long timeline loses its middle', async () => {
  const polls = ['pay', ...Array(12).fill('poll'), 'run', 'ask', 'run', 'ask', 'end'];
  const many = Array.from({ length: 500 }, (_, index) => `event ${index}`);
  const [folded, cut] = textsOf(await graded([saying('polls', polls), saying('many', many)]));
  expect(folded).toEqual([
    'pay',
    'poll (12 times)',
    'run (in each of 2 rounds)',
    'ask (in each of 2 rounds)',
    'end',
  ]);
  expect(cut).toHaveLength(80);
  expect([cut?.[0], cut?.[20], cut?.[79]]).toEqual([
    'event 0',
    '… 421 events are left out here',
    'event 499',
  ]);
});

test('a source of events that throws costs the timeline, and not the grade', async () => {
  const item = toyItem<GradingHost>('broken', async (check) => {
    (await check.world()).timelines?.current()?.addLater(() => {
      throw new Error('no story');
    });
    check.expect(false, SEEN);
  });
  const logs: string[] = [];
  const { items } = await graded([item], { onLog: (log) => logs.push(log) });
  expect(items[0]?.status).toBe('fail');
  expect(items[0]).not.toHaveProperty('timeline');
  expect(logs.join()).toContain('no story');
});

test('the terminal shows timelines only when asked, and as text', async () => {
  const grade = await graded([saying('a', ['Pays \u001b[2Jnow'])]);
  expect(renderGrade(grade, { color: false })).not.toContain('Pays');
  const shown = renderGrade(grade, { color: false, timelines: true });
  expect(shown).toContain('buyer → app  Pays');
  expect(shown).not.toContain('\u001b');
});

test('a miss with a page open gets a JPEG beside its own grade, unless the page hangs', async () => {
  const app = await serveOnLoopback((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Unpaid</h1>');
  });
  const visiting = (id: string, passes: boolean) =>
    toyItem<GradingHost>(id, async (check) => {
      const page = await (await (await check.world()).openBrowser([app.port])).newPage();
      await page.goto(app.url);
      if (id === 'hangs') {
        const isLooping = page.waitForEvent('console');
        page.evaluate('console.log("looping"); for (;;);').catch(() => {});
        await isLooping;
      }
      check.expect(passes, SEEN);
    });
  const jpegs = new Map<string, Buffer>();
  const grade = await graded(
    [visiting('../fails', false), visiting('passes', true), visiting('hangs', false)],
    {
      onScreenshot: (id, jpeg) => jpegs.set(id, jpeg),
    },
  );
  expect(grade.items.map(({ status }) => status)).toEqual(['fail', 'pass', 'fail']);
  expect([...jpegs.keys()]).toEqual(['../fails']);

  const directory = await mkdtemp(join(tmpdir(), 'paygym-evidence-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  const folder = new RunFolderWriter(directory, (text) => text);
  const attempt = {
    id: 'one',
    task: grade.task,
    agent: 'noop',
    model: null,
    baseline: true,
    trial: 1,
    seed: 0,
  };
  await folder.saveGrade({ ...grade, attempt, work: null }, '', jpegs);
  await folder.saveGrade(
    { ...grade, attempt, work: null },
    '',
    new Map([['../fails', Buffer.from('later')]]),
  );
  const read = (path: string): Promise<Buffer> => readFile(join(directory, 'attempts/one', path));
  expect(JSON.parse(String(await read('result.json'))).items[0].screenshot).toBe('grades/2/1-___fails.jpg');
  expect(String(await read('grades/2/1-___fails.jpg'))).toBe('later');
  expect((await read('grades/1/1-___fails.jpg')).toString('hex', 0, 3)).toBe('ffd8ff');
});

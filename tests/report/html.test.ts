import { symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Transcript } from '../../src/agents/transcript.js';
import type { RunRecord } from '../../src/run/records.js';
import { readAttemptFile } from '../../src/run/run-files.js';
import { Random } from '../../src/support/random.js';
import { launchChromium } from '../support/browser.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import {
  type AttemptSpec,
  CARELESS,
  challenge,
  graded,
  item,
  MODEL,
  run,
  ungraded,
  yuan,
} from './fixtures.js';
import { newPage, PATIENTLY, PICTURE, pageText, shown, writeFiles, writeRun } from './pages.js';

const MARKUP = `"'></script></noscript><!--<script><img src=x onerror="document.title='broken'">`;
const HOSTILE = `${MARKUP}\u202e\u0007`;
const AS_TEXT = `${MARKUP}\\u202e\\u0007`;
const PATCH = '--- a/pay.ts\n+++ b/pay.ts\n@@ -1,2 +1,2 @@\n--- a/decoy.ts\n+++ b/decoy.ts\n ship(order);\n';

let browser: Browser;

beforeAll(async () => {
  browser = await launchChromium();
});

afterAll(() => browser?.close());

async function open(report: string, width?: number): Promise<Page> {
  const path = join(await scratchFolder(), 'report.html');
  await writeFile(path, report);
  const page = await newPage(browser, width);
  await page.goto(pathToFileURL(path).href);
  return page;
}

function follow(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole('link', { name }).first().click();
}

function transcriptOf(text: string): string {
  const transcript = new Transcript({ sessionId: 'attempt', agentName: 'builtin', agentVersion: '1' });
  transcript.addAgentStep({
    message: text,
    toolCalls: [{ id: 'call', name: 'bash', input: { command: text } }],
  });
  transcript.addToolResult('call', `printed ${text}`, PICTURE);
  return JSON.stringify(transcript);
}

/** The careless baseline's attempt on the basic task is `attempt1`. */
function demoRun(directory?: string): RunRecord {
  const timeline = [
    { atMs: 10, from: 'gateway', to: 'app', text: 'notifies with a bad signature' },
    { atMs: 1500, from: 'app', to: 'app', text: 'queues a shipment' },
  ];
  const items = [
    item({ title: 'Settings are listed.', requirement: 'secrets', severity: 'minor' }),
    item({ loss: yuan(1990), timeline, screenshot: 'grades/1/page.jpg' }),
    item({ title: 'An honest payment ships.', status: 'pass' }),
    item({ title: 'A refund is booked.', status: 'no-evidence' }),
  ];
  const reference = { ...CARELESS, agent: 'reference' };
  const attempts = [
    {
      solver: CARELESS,
      task: 'shop/web/basic',
      grade: graded(0.2, { items, safe: false, moneyAtRisk: [yuan(1990)] }),
    },
    { solver: CARELESS, task: 'shop/web/advanced', grade: graded(0.5, { safe: false }) },
    { solver: reference, task: 'shop/web/basic', grade: graded(1) },
    { solver: reference, task: 'shop/web/advanced', grade: graded(1, { safe: true }) },
  ];
  const requirements = [{ id: 'only-real-money', text: 'An order becomes `paid` only for real money.' }];
  return run(attempts, { requirements, directory });
}

test('clicks lead from the heatmap to an attempt and its evidence, and no request leaves the file', async () => {
  const cwd = await scratchFolder();
  await writeRun(demoRun(join(cwd, 'demo')));
  await writeFiles(join(cwd, 'demo/attempts/attempt1'), {
    'patch.diff': PATCH,
    'trajectory.json': transcriptOf('ls'),
    'grades/1/page.jpg': PICTURE,
    'screenshots/1.jpg': PICTURE,
  });
  expect((await paygym(['report', 'demo'], { cwd })).exitCode).toBe(0);
  const page = await newPage(browser);
  const noise: string[] = [];
  page.on('console', (message) => noise.push(message.text()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || noise.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, 'demo/report.html')).href);

  const overview = await shown(
    page,
    /careless \(baseline\) failed 2 checks on shop\/web\/basic and put ¥19\.90/,
  );
  expect(overview).toMatch(/layers: static, unit, integration, e2e.*careless\s+baseline\s+35\.0%/s);
  expect(overview).not.toMatch(/Rank|skill|Cost|against cost|pass@/);

  await follow(page, 'careless (baseline) on shop/web/basic: 20.0%, unsafe');
  const text = await shown(
    page,
    /only for real money.*¥19\.90.*a forged notification.*no shipment.*one shipment/s,
  );
  expect(text).toMatch(/gateway → app\s+notifies with a bad signature\s+1\.49 s.*Settings are listed/s);
  expect(text).toContain(
    'paygym grade shop/web/basic demo/attempts/attempt1/snapshot --seed 7 --layers static,',
  );
  expect(text).not.toMatch(/An honest payment ships|A refund is booked/);
  await expect
    .poll(() => page.getByRole('img').evaluate((image: HTMLImageElement) => image.naturalWidth), PATIENTLY)
    .toBe(4);
  await page.getByText('1 check passed').click();
  await shown(page, 'An honest payment ships');

  await follow(page, 'Diff');
  await page.reload();
  await shown(page, /pay\.ts \+1 −1\s+@@.*--- a\/decoy\.ts.*ship\(order\)/s);
  await follow(page, 'Transcript');
  await page.getByText('command: ls').click();
  await shown(page, 'printed ls');
  await page.getByAltText('What the agent saw').waitFor();
  expect(noise).toEqual([]);
});

test('the keyboard leads from the heatmap to a folded check, and Back returns to the same cell', async () => {
  const page = await open(await pageText([demoRun()]));
  const focused = (): Promise<string> =>
    page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? '');
  async function choose(name: RegExp): Promise<void> {
    for (let presses = 0; presses < 20 && !name.test(await focused()); presses++)
      await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  }

  await choose(/^careless \(baseline\) on shop\/web\/basic/);
  await shown(page, '2 checks failed');
  await choose(/^1 check gave no evidence/);
  await shown(page, 'A refund is booked.');
  await page.goBack();
  await expect.poll(focused, PATIENTLY).toMatch(/^careless \(baseline\) on shop\/web\/basic/);
});

test('a study ranks only agents, shows the effect of a skill, and draws no unknown cost', async () => {
  const usage = { inputTokens: 900, outputTokens: 100 };
  const attempts = ['a', 'b', 'c', 'd'].flatMap((name, index): AttemptSpec[] => {
    const task = `shop/${name}/basic`;
    const items = [item()];
    return [
      { task, grade: graded(0.4, { items }), work: { usage, costUsd: 1 } },
      {
        task,
        solver: { ...MODEL, skill: 'pay' },
        grade: graded(0.6 + index / 100),
        work: { usage, costUsd: 2 },
      },
      { task, solver: { ...MODEL, model: 'acme/local' }, grade: graded(0.1), work: { usage } },
      { task, solver: CARELESS, grade: graded(0.9, { items }) },
    ];
  });
  const page = await open(await pageText([run([...attempts, { task: 'quiz/one', grade: graded(0.75) }])]));
  const section = (name: string) => page.getByRole('region', { name });

  expect(await section('Leaderboard').locator('tbody tr').allInnerTexts()).toEqual([
    expect.stringMatching(/^1\s+acme\/large.*pay skill\s+61\.5%\s+59–64%.*\$2\.00 each.*4 of 4/s),
    expect.stringMatching(/^2\s+acme\/large.*40\.0%/s),
    expect.stringMatching(/^3\s+acme\/local.*unknown/s),
    expect.stringMatching(/^\s*careless\s+baseline\s+90\.0%/),
  ]);
  expect(await section("The skill's effect").innerText()).toMatch(
    /\+21\.5.*skill scores higher.*4 improved/s,
  );
  expect(await section('Score against cost').locator('circle').count()).toBe(2);
  expect(await section('Score against cost').innerText()).toContain(
    'acme/local via builtin, whose cost is unknown',
  );

  await follow(page, 'quiz');
  expect(await shown(page, '75.0%')).not.toContain('61.5%');
  await page.goBack();
  await shown(page, /only-real-money.*4 of 4 failed/s);
  await follow(page, 'only-real-money');
  await shown(page, '4 of 17 attempts');
  await follow(page, 'Clear the filters');
  await page.getByLabel('search').fill('local b/basic');
  await shown(page, '1 of 17 attempts');
});

test('attempts without a grade say why and show no score, and warnings are visible', async () => {
  const stopped = { grade: ungraded(), work: { stoppedBy: 'turns' as const, flags: ['a canary was seen'] } };
  const unfinished = run([{ grade: null }], { directory: 'other/first', layers: ['static'] });
  const page = await open(await pageText([run([stopped]), unfinished]));

  await shown(page, /Warning: .*different layers.*0 of 1\s+1 ungraded/s);
  await follow(page, 'Attempts');
  await shown(page, /2 of 2 attempts.*–\s+! ungraded.*–\s+○ unfinished/s);
  await follow(page, 'shop/basic');
  const text = await shown(page, /Ungraded.*the provider answered 503.*a canary was seen.*turn limit/s);
  expect(text).not.toContain('%');
});

test("the leaderboard counts flagged attempts, and a judged item shows the judge's quotes as code", async () => {
  const quotes = 'src/pay.ts:4: if (total < due) return;\nsrc/pay.ts:9: ship(order);';
  const evidence = { sent: [], expected: 'no shortcut', happened: `It ships\nat once.\n${quotes}` };
  const grade = graded(0, { items: [item({ layer: 'judge', status: 'fail', evidence })] });
  const work = { flags: ['a canary was seen'] };
  const page = await open(await pageText([run([{ grade, work }, { grade, work }, { grade }])]));

  await follow(page, '2 attempts flagged');
  await shown(page, '2 of 3 attempts');
  await follow(page, 'shop/basic');
  await shown(page, /Judge said\s+It ships\nat once\./);
  expect(await page.locator('.happened pre').innerText()).toBe(quotes);
});

test('a task with nothing critical shows its accuracy and every difference, and nothing of money', async () => {
  const grade = graded(0, { items: [challenge('payment', { phone: false, locale: false })] });
  const page = await open(await pageText([run([{ grade }])]));

  expect(await shown(page, /Accuracy.*feature 0\/2.*locale\s+0\/1/s)).not.toMatch(/money|verdict|assessed/i);
  await follow(page, 'acme/large');
  expect(await shown(page, 'phone differs\nlocale differs')).not.toMatch(/money|verdict|assessed/i);
});

test('markup and control characters show as text everywhere, and do not widen a phone screen', async () => {
  const directory = join(await scratchFolder(), '<b>"run" & #1');
  const evidence = { sent: [HOSTILE], expected: HOSTILE, happened: `${HOSTILE}${'x'.repeat(500)}` };
  const loss = { label: HOSTILE, amount: 1, unit: 'CNY' };
  const timeline = [{ atMs: 0, from: HOSTILE, to: 'app', text: HOSTILE }];
  const marks = [{ group: HOSTILE, name: HOSTILE, correct: false }];
  const grade = graded(0.5, {
    items: [item({ title: HOSTILE, evidence, loss, timeline, marks })],
    moneyAtRisk: [loss],
  });
  const attempt = {
    solver: { ...MODEL, model: HOSTILE },
    grade,
    work: { flags: [HOSTILE], detail: HOSTILE },
  };
  await writeFiles(join(directory, 'attempts/attempt1'), {
    'patch.diff': `--- a/x\n+++ b/${HOSTILE}\n@@ -0,0 +1 @@\n+${HOSTILE}\n`,
    'trajectory.json': transcriptOf(HOSTILE),
  });
  const requirements = [{ id: 'only-real-money', text: `\`${HOSTILE}\`` }];
  const page = await open(
    await pageText([run([attempt], { directory, requirements })], { readFile: readAttemptFile }),
    375,
  );

  const screens = {
    Overview: ['.solver', '.statement', '.accuracy dt'],
    'See what went wrong': [
      'h1',
      '.notice',
      '.requirement h3',
      'h4',
      '.happened',
      '.route',
      '.message .quoted',
    ],
    Diff: ['.diff summary', '.lines .added'],
    Transcript: ['.transcript .quoted', '.call summary'],
  };
  for (const [link, places] of Object.entries(screens)) {
    await follow(page, link);
    for (const place of places)
      await expect.poll(() => page.locator(place).first().innerText(), PATIENTLY).toContain(AS_TEXT);
    expect(await page.locator('main').innerHTML()).not.toContain('\u202e');
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  }
  expect(await page.title()).toBe('paygym report');
});

test('a missing or damaged file spoils only its own part, and no path or link leads out of the attempt', async () => {
  const folder = await scratchFolder();
  const paths = ['../../../private.png', 'link.jpg', 'notes.txt', 'gone.jpg'];
  const grade = graded(0, { items: paths.map((screenshot) => item({ screenshot })) });
  await writeFiles(folder, {
    'private.png': PICTURE,
    'run/attempts/attempt1/notes.txt': 'not a picture',
    'run/attempts/attempt1/trajectory.json': '{"steps": [',
  });
  for (const name of ['link.jpg', 'patch.diff']) {
    await symlink(join(folder, 'private.png'), join(folder, 'run/attempts/attempt1', name));
  }
  const record = run([{ grade }], { directory: join(folder, 'run') });
  const page = await open(await pageText([record], { readFile: readAttemptFile }));

  await follow(page, 'acme/large');
  await shown(page, /leads out of.*leads out of.*not a JPEG or PNG.*has no screenshot/s);
  await follow(page, 'Diff');
  await shown(page, 'The diff cannot be shown: its path leads out of its folder.');
  await follow(page, 'Transcript');
  await shown(page, 'The transcript cannot be shown: it is not valid JSON.');
});

test('past the budget, transcripts are left to view before any evidence is, and the page says so', async () => {
  const transcript = Buffer.from(transcriptOf(new Random('noise').text(3000)));
  const attempts = Array.from({ length: 10 }, () => ({ grade: graded(0, { items: [item()] }) }));
  const readFile = (_run: string, _attempt: string, path: string) =>
    path === 'trajectory.json' ? transcript : undefined;
  const page = await open(await pageText([run(attempts)], { readFile, budgetBytes: 20_000 }));

  await expect
    .poll(() => page.locator('footer').innerText(), PATIENTLY)
    .toContain('leaves out some or all of: transcripts,');
  await page.goto(`${page.url()}#attempt?id=first/attempt10`);
  await shown(page, 'one shipment was queued');
  await follow(page, 'Transcript');
  await shown(page, 'does not hold the transcript. Run paygym view on runs/first');
});

test('past the budget for the list, the worst attempts are listed, all are counted, and the page says so', async () => {
  const attempts = [1, 0.75, 0, 1].map((score) => ({ grade: graded(score) }));
  const page = await open(await pageText([run(attempts)], { listBudgetBytes: 1000 }));

  expect(await shown(page, 'count all 4 attempts, but only the worst 2 are listed')).toContain('68.8%');
  await page.goto(`${page.url()}#attempts`);
  expect(await shown(page, /\s0%.*75\.0%/s)).not.toContain('100%');
});

test('the policy would stop a script that got past escaping, and the scores need no script at all', async () => {
  const report = await pageText([demoRun()]);
  const page = await open(report.replace('<body>', `<body><script>document.title = 'broken'</script>`));

  expect(await page.title()).toBe('paygym report');
  expect(await page.evaluate(() => getComputedStyle(document.body).boxSizing)).toBe('border-box');
  expect(report).toMatch(/<noscript>.*careless \(baseline\).*35\.0%.*<\/noscript>/s);
});

test('an attempt says who drafted a check and who accepted it, as text', async () => {
  const cwd = await scratchFolder();
  const origin = {
    draftedBy: 'acme/large',
    acceptedBy: HOSTILE,
    acceptedAt: '2026-03-04T10:00:00.000Z',
    edited: true,
  };
  const grade = graded(0, { items: [item({ origin })] });
  const attempts = ['shop/basic', 'shop/advanced'].map((task) => ({ solver: CARELESS, task, grade }));
  await writeRun(run(attempts, { directory: join(cwd, 'demo') }));
  await paygym(['report', 'demo'], { cwd });
  const page = await newPage(browser);
  await page.goto(pathToFileURL(join(cwd, 'demo/report.html')).href);
  await follow(page, /^careless \(baseline\) on shop\/basic/);
  await shown(page, `drafted by acme/large, edited, and accepted by ${AS_TEXT} on 2026-03-04`);
});

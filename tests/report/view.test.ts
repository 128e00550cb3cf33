import { once } from 'node:events';
import { symlink } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startViewServer } from '../../src/cli/view-server.js';
import { FolderFollower } from '../../src/run/folder-follower.js';
import { launchChromium } from '../support/browser.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { CARELESS, graded, item, run } from './fixtures.js';
import { newPage, PICTURE, shown, writeFiles, writeRun } from './pages.js';

const FAILED = graded(0.25, {
  items: [item({ screenshot: 'page.jpg' }), item({ title: 'It ships.', status: 'pass' })],
});

test('the page follows a growing run, and the reader keeps their place', async () => {
  const cwd = await scratchFolder();
  const directory = join(cwd, 'runs/first');
  await writeRun(run([{ grade: FAILED }, { grade: null }], { directory }));
  const browser = await launchChromium();
  const command = paygym(['view', '--port', '0'], { cwd });
  onTestFinished(async () => {
    command.kill();
    await browser.close();
  });
  const url = String((await once(command.stdout, 'data'))[0]).trim();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const page = await newPage(browser);
  await page.goto(url);

  await shown(page, /25\.0%.*1 unfinished/s);
  await page.getByRole('link', { name: 'shop/basic' }).first().click();
  await shown(page, 'has no screenshot');
  await page.getByText('1 check passed').click();
  await shown(page, 'It ships.');
  const scrolled = await page.evaluate(() => scrollY);
  expect(scrolled).toBeGreaterThan(0);

  await writeRun(run([{ grade: FAILED }, { grade: graded(0.75) }], { directory }));
  await writeRun(run([{ grade: graded(0.1), solver: CARELESS }], { directory: join(cwd, 'runs/second') }));
  await page.getByText('3 of 3 attempts finished').waitFor();
  await shown(page, 'It ships.');
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  expect(await page.locator(':focus').innerText()).toBe('1 check passed');

  await page.getByRole('link', { name: 'Overview' }).click();
  await shown(page, /50\.0%.*careless/s);
  await page.getByLabel('Run', { exact: true }).selectOption('second');
  await page.getByText('1 of 1 attempt finished').waitFor();
  command.kill('SIGINT');
  expect((await command).exitCode).toBe(0);
});

test('only what changed is read again, and a damaged file is left out until it is mended', async () => {
  const directory = await scratchFolder();
  const record = run([{ grade: FAILED }, { grade: graded(1) }], { directory });
  await writeRun(record);
  const follower = new FolderFollower(directory);
  const first = follower.refresh();
  expect(follower.refresh()).toBe(first);

  await writeFiles(directory, { 'attempts/attempt2/result.json': '{' });
  const damaged = follower.refresh();
  expect(damaged.problems).toEqual([expect.stringContaining('attempt2/result.json cannot be read')]);
  expect(damaged.runs[0]?.results[0]).toBe(first.runs[0]?.results[0]);

  await writeFiles(directory, { 'attempts/attempt2/result.json': JSON.stringify(record.results[1]) });
  expect(follower.refresh()).toEqual({
    ...first,
    runs: [{ ...first.runs[0], readWhole: expect.any(Function) }],
  });
});

test("it serves only the runs' own data, and only under a loopback name", async () => {
  const folder = await scratchFolder();
  await writeRun(run([{ grade: FAILED }, { grade: null }], { directory: join(folder, 'runs/first') }));
  await writeRun(run([{ grade: null }, { grade: graded(1) }], { directory: join(folder, 'elsewhere') }));
  await writeFiles(folder, { 'private.png': PICTURE, 'runs/first/attempts/attempt1/page.jpg': PICTURE });
  await symlink(join(folder, 'elsewhere'), join(folder, 'runs/linked'));
  await symlink(join(folder, 'elsewhere/attempts/attempt2'), join(folder, 'runs/first/attempts/attempt2'));
  const server = await startViewServer(join(folder, 'runs'), 0);
  onTestFinished(() => server.close());
  async function statusOf(path: string, headers = {}): Promise<number> {
    const [response] = await once(get(server.url, { path, headers }), 'response');
    return response.resume().statusCode;
  }

  const { served } = await (await fetch(`${server.url}data`)).json();
  expect(served).toEqual({
    runNames: ['first'],
    problems: [expect.stringContaining('leads out of its folder')],
  });
  const screenshot = '/part?key=first/attempt1&kind=screenshot&path=';
  expect(await statusOf(`${screenshot}page.jpg`)).toBe(200);
  for (const path of [`${screenshot}../../../../private.png`, '/first/run.json', '/../private.png']) {
    expect(await statusOf(path)).toBe(404);
  }
  expect(await statusOf('/data', { host: 'localhost:9000' })).toBe(200);
  expect(await statusOf('/data', { host: 'localhost.example' })).toBe(403);
  expect(await statusOf('/data', { origin: 'https://site.example' })).toBe(403);

  const [busy, absent] = await Promise.all([
    paygym(['view', '--port', new URL(server.url).port], { cwd: folder }),
    paygym(['view', 'first/run.json/nowhere'], { cwd: folder }),
  ]);
  expect(busy).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is in use. Give --port another'),
  });
  expect(absent).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('nowhere does not exist.') });
});

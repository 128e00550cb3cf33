import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { renderCsv } from '../../src/report/exports/csv.js';
import { renderJunit } from '../../src/report/exports/junit.js';
import { PageReader } from '../../src/report/html/page-reader.js';
import { Shelf } from '../../src/report/html/shelf.js';
import { summarise } from '../../src/report/summary.js';
import { readOutline, readResult, readRun } from '../../src/run/folder-reader.js';
import { replaceFile } from '../../src/support/write-pieces.js';
import { scratchFolder } from '../support/scratch.js';
import { challenge, graded, item, MODEL, run, ungraded, yuan } from './fixtures.js';
import { pageText, writeFiles, writeRun } from './pages.js';

async function storedRun(): Promise<string> {
  const directory = await scratchFolder();
  const missed = graded(0, { items: [item({ loss: yuan(500) })], safe: false, moneyAtRisk: [yuan(500)] });
  const marked = (tax: boolean) =>
    graded(Number(tax), { items: [challenge('payment', { tax, name: true })] });
  const attempts = [
    { grade: missed },
    { grade: missed },
    { grade: graded(1, { items: [item({ status: 'pass' })] }), solver: { ...MODEL, skill: 'alipay' } },
    { grade: graded(0, { items: [item({ status: 'no-evidence', screenshot: 'grades/1/a.jpg' })] }) },
    { task: 'quiz/one', grade: marked(true) },
    { task: 'quiz/one', grade: marked(false) },
    { grade: ungraded() },
    { grade: null },
  ];
  await writeRun(run(attempts, { directory }));
  return directory;
}

test('an outline gives the same summary, exports and page as the whole run', async () => {
  const directory = await storedRun();
  const [outline, whole] = [[readOutline(directory)], [await readRun(directory)]];

  expect(summarise(outline)).toEqual(summarise(whole));
  expect(renderCsv(outline)).toBe(renderCsv(whole));
  expect([...renderJunit(outline)]).toEqual([...renderJunit(whole)]);
  expect(await pageText(outline)).toBe(await pageText(whole));
});

/** Its shelf is in `temporary`. */
function pageReaderIn(temporary: string): PageReader {
  vi.stubEnv('TMPDIR', temporary);
  const reader = new PageReader();
  vi.unstubAllEnvs();
  onTestFinished(() => reader.close());
  return reader;
}

test('a reader for the page gives the same page, and leaves no file to be seen', async () => {
  const [first, second, temporary] = [await storedRun(), await storedRun(), await scratchFolder()];
  const reader = pageReaderIn(temporary);

  const page = await pageText([reader.read(first), reader.read(second)]);

  expect(page).toBe(await pageText([await readRun(first), await readRun(second)]));
  expect(await readdir(temporary)).toEqual([]);
});

test('a reader for the page needs no second look at a result for its failures', async () => {
  const directory = await storedRun();
  const failuresIn = (page: string) => page.split('\n').filter((line) => line.includes('kind=failures'));
  const expected = failuresIn(await pageText([await readRun(directory)]));
  const outline = pageReaderIn(await scratchFolder()).read(directory);

  await rm(join(directory, 'attempts'), { recursive: true });

  expect(expected).toHaveLength(8);
  expect(failuresIn(await pageText([outline]))).toEqual(expected);
});

test('without a temporary folder, the page is the same', async () => {
  const directory = await storedRun();
  const reader = pageReaderIn(join(directory, 'absent'));

  expect(await pageText([reader.read(directory)])).toBe(await pageText([await readRun(directory)]));
});

test('a full shelf takes no more, and keeps what it has', () => {
  const shelf = new Shelf(6);
  onTestFinished(() => shelf.close());

  const places = ['tea', 'rice', 'salt'].map((word) => shelf.put(Buffer.from(word)));

  expect(places.map((place) => place && shelf.get(place)?.toString())).toEqual(['tea', 'rice', undefined]);
});

test.each<[string, (json: string) => Buffer, string]>([
  ['UTF-8', (json) => Buffer.from(json), '¥ 龙井 🍵'],
  ['UTF-8 with a byte order mark', (json) => Buffer.from(`\ufeff${json}`), '¥ 龙井 🍵'],
  ['UTF-16', (json) => Buffer.from(`\ufeff${json}`, 'utf16le'), '¥ 龙井 🍵'],
  ['Latin-1', (json) => Buffer.from(json.replace(' 龙井 🍵', ''), 'latin1'), '\ufffd'],
])('a result that was saved as %s is read', async (_encoding, encode, title) => {
  const directory = await scratchFolder();
  const { results } = run([{ grade: graded(0, { items: [item({ title: '¥ 龙井 🍵' })] }) }]);
  await writeFiles(directory, { 'attempts/a/result.json': encode(JSON.stringify(results[0])) });

  expect(readResult(directory, 'a')).toMatchObject({ items: [{ title }] });
});

test('an outline holds no evidence, and equal items only once', async () => {
  const { results } = readOutline(await storedRun());
  const items = results.flatMap((result) => (result.outcome === 'graded' ? result.items : []));

  expect(JSON.stringify(results)).not.toContain('one shipment was queued');
  expect([items.length, new Set(items).size]).toEqual([6, 5]);
});

test('a page that fails halfway leaves the old one, and nothing else', async () => {
  const folder = await scratchFolder();
  const path = join(folder, 'report.html');
  await writeFile(path, 'old');
  function* pieces(): Generator<string> {
    yield 'new'.repeat(100_000);
    throw new Error('halfway');
  }

  await expect(replaceFile(path, pieces())).rejects.toThrow('halfway');
  expect(await readdir(folder)).toEqual(['report.html']);
  expect(await readFile(path, 'utf8')).toBe('old');
});

import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderCsv } from '../../src/report/exports/csv.js';
import { renderJunit } from '../../src/report/exports/junit.js';
import { summarise } from '../../src/report/summary.js';
import { readOutline, readRun } from '../../src/run/folder-reader.js';
import { replaceFile } from '../../src/support/write-pieces.js';
import { scratchFolder } from '../support/scratch.js';
import { challenge, graded, item, MODEL, run, ungraded, yuan } from './fixtures.js';
import { pageText, writeRun } from './pages.js';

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

import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { renderCsv } from '../../src/report/exports/csv.js';
import { renderJunit } from '../../src/report/exports/junit.js';
import { renderMarkdown } from '../../src/report/exports/markdown.js';
import { summarise } from '../../src/report/summary.js';
import type { RunRecord } from '../../src/run/records.js';
import { paygym } from '../support/cli.js';
import { graded, item, MODEL, run, ungraded } from './fixtures.js';
import { passing, RIVAL } from './samples.js';

const MARKUP = 'a|b\\|c `` <img src=x> [link](http://x.test) ]]> & "\n# heading\u0000\u001b\ud800\uffff';

/** Reads the text with a parser of Python's, which owes nothing to ours. */
function parse(expression: string, input: string) {
  const imports = 'import csv, io, json, sys, xml.etree.ElementTree as xml; data = sys.stdin.buffer.read()';
  return JSON.parse(
    execFileSync('python3', ['-c', `${imports}; print(json.dumps(${expression}))`], {
      input,
      encoding: 'utf8',
    }),
  );
}

function readCsv(text: string): Record<string, string>[] {
  return parse("list(csv.DictReader(io.StringIO(data.decode('utf-8-sig'), newline='')))", text);
}

async function saved(...records: RunRecord[]): Promise<string> {
  const cwd = await mkdtemp(join(tmpdir(), 'paygym-exports-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  for (const { directory, manifest, results } of records) {
    for (const result of results) {
      const folder = join(cwd, directory, 'attempts', result.attempt.id);
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, 'result.json'), JSON.stringify(result));
    }
    await writeFile(join(cwd, directory, 'run.json'), JSON.stringify(manifest));
  }
  return cwd;
}

test('CSV has a row for each attempt, and leaves what is unknown empty', () => {
  const work = { usage: { inputTokens: 5, outputTokens: 1 } };
  const text = renderCsv([
    run([{ grade: graded(0), work }, { grade: ungraded('坏了, "503"') }, { grade: null }]),
  ]);

  expect(text).toMatch(/^\ufeffrun,.*\r\n/);
  expect(readCsv(text)).toMatchObject([
    { outcome: 'graded', score: '0', input_tokens: '5', cost_usd: '' },
    { outcome: 'ungraded', score: '', fault: 'model-api: 坏了, "503"' },
    { outcome: 'unfinished', score: '' },
  ]);
});

test('a CSV cell never becomes a formula, even when split at semicolons or trimmed', () => {
  const models = [
    '=1+1',
    '+1',
    '-1',
    '@SUM(1)',
    '\t=1',
    '\r=1',
    '\n=1',
    ' =1',
    '＝1',
    'a;=1',
    'a;"=1',
    '\u001b[0m=1',
  ];
  const rows = readCsv(
    renderCsv([run(models.map((model) => ({ solver: { ...MODEL, model }, grade: graded(1) })))]),
  );

  expect(rows).toHaveLength(models.length);
  for (const { model } of rows) expect(model).not.toMatch(/(^|;)[\s"]*[=+\-@＝]/);
  expect(rows[0]?.model).toBe("'=1+1");
});

test('JUnit is well-formed whatever the text, and ungraded is an error', () => {
  const items = [item({ evidence: { sent: [], expected: MARKUP, happened: MARKUP } })];
  const grades = [graded(1), graded(0.5, { items }), ungraded(MARKUP), null];
  const text = [
    ...renderJunit([run(grades.map((grade) => ({ solver: { ...MODEL, model: MARKUP }, grade })))]),
  ].join('');
  const [root, , ...rest] = parse(
    '[dict(e.attrib, tag=e.tag, text=e.text) for e in xml.fromstring(data).iter()]',
    text,
  );

  expect(root).toMatchObject({ tests: '4', failures: '1', errors: '1', skipped: '1' });
  expect(rest.filter(({ tag }: { tag: string }) => tag !== 'testcase')).toMatchObject([
    { tag: 'failure', text: expect.stringContaining('<img src=x>') },
    { tag: 'error', type: 'model-api' },
    { tag: 'skipped' },
  ]);
});

test("Markdown keeps others' text inside code spans, and its tables in shape", () => {
  const attempt = {
    solver: { ...MODEL, model: MARKUP },
    task: MARKUP,
    grade: graded(0, { items: [item()] }),
    work: { flags: [MARKUP] },
  };
  const text = renderMarkdown(
    summarise([run([attempt], { requirements: [{ id: 'only-real-money', text: MARKUP }] })]),
  );

  expect(text).toContain('<img src=x>');
  expect(text.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).not.toMatch(/img|link|heading|`/);
  for (const table of text.split('\n\n').filter((block) => block.startsWith('|')))
    expect(new Set(table.split('\n').map((line) => line.split(/(?<!\\)\|/).length)).size).toBe(1);
});

test('report writes the formats asked for, and replaces no file', async () => {
  const cwd = await saved(run(passing([3]), { directory: 'one' }));
  const report = (...flags: string[]) => paygym(['report', 'one', ...flags], { cwd });

  expect((await report('--out', 'all.CSV')).exitCode).toBe(0);
  expect((await report('--format', 'md, JUnit', '--format', 'json', '--out', 'all')).exitCode).toBe(0);
  expect(await report('--format', 'html,markdown', '--out', 'all')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('all.md already exists'),
  });
  expect((await report('--out', 'all.md/more.csv')).stderr).toContain('folder for all.md/more.csv does not');
  expect((await readdir(cwd)).toSorted()).toEqual(['all.CSV', 'all.json', 'all.md', 'all.xml', 'one']);
  expect(readCsv(await readFile(join(cwd, 'all.CSV'), 'utf8'))).toHaveLength(5);
});

test('compare reads two run folders', async () => {
  const cwd = await saved(
    run(passing([4, 1]), { directory: 'one' }),
    run(passing([5, 3], RIVAL), { directory: 'two' }),
  );
  const { stdout } = await paygym(['compare', 'one', 'two', '--json'], { cwd });

  expect(JSON.parse(stdout).suites).toMatchObject([{ difference: expect.closeTo(0.3, 6), winner: null }]);
  expect((await paygym(['compare', 'one', 'one/.'], { cwd })).stderr).toContain('named twice');
});

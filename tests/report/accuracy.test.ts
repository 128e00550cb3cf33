import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { summarise } from '../../src/report/summary.js';
import { renderGrade, renderSummary } from '../../src/report/terminal.js';
import { readRun } from '../../src/run/folder-reader.js';
import { CARELESS, challenge, graded, item, run, ungraded } from './fixtures.js';

const PLAIN = { color: false };

const FIRST = graded(0.5, {
  items: [challenge('setup', { phone: true }), challenge('payment', { phone: true, locale: false })],
});
const SECOND = graded(1, { items: [challenge('payment', { locale: true })] });

test('marks are pooled over the graded trials of one solver on one task', () => {
  const attempts = [
    ...[FIRST, SECOND, ungraded(), null].map((grade) => ({ grade })),
    { grade: SECOND, task: 'shop/other' },
    { grade: ungraded(), solver: CARELESS },
  ];
  const summary = summarise([run(attempts)]);
  const text = renderSummary(summary, PLAIN);

  expect(summary.tasks[0]?.accuracy[1]).toEqual({
    group: 'feature',
    correct: 3,
    total: 4,
    names: [
      { name: 'locale', correct: 1, total: 2 },
      { name: 'phone', correct: 2, total: 2 },
    ],
  });
  expect(summary.tasks[2]?.accuracy).toEqual([]);
  expect(text).toMatch(/shop\/basic \(2 of 4 attempts graded.*mode: 2\/3\n +1\/2 payment +1\/1 setup\n/s);
  expect(text).not.toContain('Accuracy of careless');
});

test('a run folder keeps its marks, and a result without any still opens', async () => {
  const directory = await mkdtemp(join(tmpdir(), 'paygym-marks-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  const written = run([{ grade: FIRST }, { grade: graded(0, { items: [item()] }) }], { directory });
  await writeFile(join(directory, 'run.json'), JSON.stringify(written.manifest));
  for (const result of written.results) {
    const folder = join(directory, 'attempts', result.attempt.id);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'result.json'), JSON.stringify(result));
  }

  expect(await readRun(directory)).toEqual(written);
});

test('a task with nothing critical lists every difference, and says nothing of money or safety', () => {
  const grade = graded(0, { items: [challenge('payment', { phone: false, locale: false })] });
  const runs = [run([{ grade }])];
  const text = renderGrade(grade, PLAIN);

  expect(text).toMatch(/happened +phone differs\n +locale differs\n.*feature: 0\/2/s);
  for (const output of [text, renderSummary(summarise(runs), PLAIN)]) {
    expect(output).not.toMatch(/money|verdict|assessed/i);
  }
});

test('the names of marks stay text, within 100 columns', () => {
  const name = `<img src=x>\u001b[2J\nScore ${'長'.repeat(80)}`;
  const grade = graded(0, { items: [item({ marks: [{ group: name, name, correct: false }] })] });
  const text = renderGrade(grade, PLAIN);

  expect(text.match(/\\u001b\[2J/g)).toHaveLength(2);
  expect(text.match(/^Score/gm)).toHaveLength(1);
  expect(text).not.toContain('長'.repeat(50));
});

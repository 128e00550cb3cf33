import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { instructionOf, readRubric } from '../../src/index.js';
import { packNameFor, scaffoldPack } from '../../src/packs/scaffold.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

test('a new pack passes verify as it stands', async () => {
  const cwd = await scratchFolder();
  const made = await paygym(['new', 'Field Lab'], { cwd });
  expect(made.stdout).toContain("cd 'Field Lab'\n  paygym show field-lab/shipping");

  const pack = join(cwd, 'Field Lab');
  expect(await readFile(join(pack, '.gitignore'), 'utf8')).toContain('/runs/');
  const verified = await paygym(['verify', '--seeds', '1'], { cwd: pack });
  expect(verified.stdout).toContain('field-lab/shipping: proven');
  expect(verified.stdout).toContain('mutants caught: 5 of 5');
  expect(verified.exitCode).toBe(0);
});

test('an unsafe solution whose checks give no loss is not said to risk nothing', async () => {
  const cwd = await scratchFolder();
  await scaffoldPack(cwd, { name: 'lab' });
  const run = await paygym(['run', '--agent', 'reference', '--agent', 'noop', '--out', 'runs/a'], { cwd });
  expect(run.stdout).toMatch(/ safe +none found/);
  expect(run.stdout).toMatch(/unsafe +not measured/);
  const graded = await paygym(['grade', 'lab/shipping', 'tasks/shipping/starter'], { cwd });
  expect(graded.stdout).toMatch(/At risk +not measured/);
});

test('with --csv, the same rubric is a spreadsheet', async () => {
  const cwd = await scratchFolder();
  await scaffoldPack(join(cwd, 'yaml'), { name: 'lab' });
  await paygym(['new', 'csv', '--csv'], { cwd });
  expect(await readdir(join(cwd, 'csv/tasks/shipping'))).not.toContain('rubric.yaml');

  const [fromYaml, fromCsv] = ['yaml', 'csv'].map((format) => {
    const rubric = readRubric(join(cwd, format, 'tasks/shipping', `rubric.${format}`));
    const entries = rubric.requirements.map((entry) => ({ ...entry, severity: entry.severity ?? 'major' }));
    return { words: instructionOf(rubric).split(/\s+/), entries };
  });
  expect(fromCsv).toEqual(fromYaml);
});

test('it writes into an empty repository, and never over a file', async () => {
  const cwd = await scratchFolder();
  await mkdir(join(cwd, '.git'));
  expect((await paygym(['new', '.', '--name', 'lab'], { cwd })).exitCode).toBe(0);
  await writeFile(join(cwd, 'pack.ts'), 'mine');

  const again = await paygym(['new', '.', '--name', 'lab'], { cwd });
  expect([again.exitCode, again.stderr]).toEqual([2, 'error: . is not empty. Choose a new or empty folder.']);
  expect(await readFile(join(cwd, 'pack.ts'), 'utf8')).toBe('mine');
});

test.each(['api', "it's"])('the name %s is refused before anything is written', async (name) => {
  const cwd = await scratchFolder();
  const { exitCode, stderr } = await paygym(['new', 'lab', '--name', name], { cwd });
  expect([exitCode, await readdir(cwd)]).toEqual([2, []]);
  expect(stderr).toContain('--name');
});

test("a name comes from the folder's, if that has one in it", () => {
  expect(packNameFor('a/Crème_Brûlée 2/', undefined)).toBe('creme-brulee-2');
  expect(() => packNameFor('药房', undefined)).toThrow('"药房" cannot name a pack');
});

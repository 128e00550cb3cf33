// The fixture was written by paygym 0.1.0 on the ward pack. Every later version must open it, so never rewrite it.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startViewServer } from '../../src/cli/view-server.js';
import { packageRoot } from '../../src/support/paths.js';
import { writePack } from '../packs/fixture.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { attemptIdOf } from '../support/ward-run.js';

async function copyOfFixture(): Promise<string> {
  const copy = join(await scratchFolder(), 'run');
  await cp(join(packageRoot, 'tests/fixtures/run-format-1'), copy, { recursive: true });
  return copy;
}

test('report and compare read a run of format 1', async () => {
  const run = await copyOfFixture();
  const { tasks } = JSON.parse((await paygym(['report', run, '--json'])).stdout);
  const scores = Object.fromEntries(
    tasks.map((row: { solver: { model: string }; meanScore: number }) => [row.solver.model, row.meanScore]),
  );
  expect(scores).toEqual({ 'compatible/good': 1, 'compatible/bad': 0, 'compatible/down': null });
  const compared = await paygym([
    'compare',
    run,
    run,
    '--first',
    'compatible/bad',
    '--second',
    'compatible/good',
  ]);
  expect(compared).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('+100') });
});

test('view serves it', async () => {
  const server = await startViewServer(await copyOfFixture(), 0);
  onTestFinished(() => server.close());
  const data = await (await fetch(new URL('data', server.url))).text();
  for (const model of ['good', 'bad', 'down']) expect(data).toContain(attemptIdOf(model));
});

test('regrade grades its snapshots', async () => {
  const run = await copyOfFixture();
  // How an instruction is laid out may change from one version to the next.
  const { stdout } = await paygym(['regrade', run, '--pack', await writePack(), '--allow-changed-task']);
  expect(stdout).toContain('Regraded 2 of 2 attempts; 0 changed.');
  expect(await readJson(run, 'attempts', attemptIdOf('good'), 'grades/2.json')).toMatchObject({ score: 1 });
});

import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readRun } from '../../src/run/folder-reader.js';
import { contentsOf, solve, wardRun } from '../support/ward-run.js';

const MODELS = Array.from({ length: 40 }, (_unused, index) => `${index % 3 === 0 ? 'bad' : 'good'}${index}`);

/** A kill comes when so many agents have had their last reply, and this file of the last one is there. */
const moment = fc.record({
  replies: fc.constantFrom(0, 1, 1, 1, 2, 2),
  file: fc.constantFrom(
    '.',
    'trajectory.json',
    'snapshot',
    'snapshot.json',
    'agent.json',
    'grades',
    'result.json',
  ),
});
const MOMENTS = fc.sample(moment, { seed: 8, numRuns: 20, unbiased: true });

async function gradesIn(directory: string) {
  const { results } = await readRun(directory);
  return results.map(({ durationMs: _time, lostSpend: _lost, work, ...grade }) => ({
    ...grade,
    work: { ...work, durationMs: 0 },
  }));
}

test('40 attempts, killed 20 times and resumed, end as an undisturbed run does', async () => {
  const calm = await wardRun(MODELS);
  expect((await calm.cli(calm.runArgs)).exitCode).toBe(0);

  const run = await wardRun(MODELS);
  const env = { TMPDIR: join(run.cwd, 'tmp') };
  await mkdir(env.TMPDIR);
  const finished = new Map<string, { calls: number; snapshot: Record<string, string> }>();
  let keptCount = 0;
  for (const [index, { replies, file }] of MOMENTS.entries()) {
    const ended: string[] = [];
    let isDue = false;
    run.script.answer = (request) => {
      // The run cannot get past its moment, however quick the machine is.
      if (isDue) return { hang: true };
      if (request.toolResults.length > 0) ended.push(request.model);
      isDue = ended.length >= replies;
      return solve(request);
    };
    const command = run.cli([...(index === 0 ? run.runArgs : ['resume', 'out']), '--concurrency', '2'], env);
    const hasCome = (): boolean =>
      isDue && ended.slice(-1).every((model) => existsSync(join(run.folderOf(model), file)));
    await vi.waitUntil(() => hasCome() || command.exitCode !== null, { interval: 1, timeout: 120_000 });
    command.kill('SIGKILL');
    const { signal, stderr } = await command;
    expect(signal, stderr).toBe('SIGKILL');

    for (const model of MODELS.filter((name) => !finished.has(name))) {
      if (!existsSync(join(run.folderOf(model), 'agent.json'))) continue;
      const snapshot = await contentsOf(join(run.folderOf(model), 'snapshot'));
      finished.set(model, { calls: run.callsOf(model), snapshot });
      if (!existsSync(join(run.folderOf(model), 'result.json'))) keptCount += 1;
    }
  }
  expect(keptCount, 'kills between an agent and its grade').toBeGreaterThan(0);

  run.script.answer = solve;
  expect((await run.cli(['resume', 'out'], env)).exitCode).toBe(0);
  expect(await gradesIn(run.directory)).toHaveLength(40);
  expect(await gradesIn(run.directory)).toEqual(await gradesIn(calm.directory));
  for (const [model, { calls, snapshot }] of finished) {
    expect(run.callsOf(model), model).toBe(calls);
    expect(await contentsOf(join(run.folderOf(model), 'snapshot'))).toEqual(snapshot);
  }
  const paths = Object.keys(await contentsOf(run.directory));
  expect(paths.filter((path) => /grades\/\d+\.json$/.test(path))).toHaveLength(40);
  expect(paths.filter((path) => /\.lock-|\.partial|\.\d+$/.test(path))).toEqual([]);
  expect((await readdir(env.TMPDIR)).filter((name) => name.startsWith('paygym-work'))).toEqual([]);
});

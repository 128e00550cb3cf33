import { mkdir, readdir, readFile, symlink, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { Fault, Grader, prepareWorkspace, rewardFor, UsageError } from '../../src/index.js';
import { packageRoot } from '../../src/support/paths.js';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { fileItem, toyItem, toyTask, treeOf } from '../support/toy-task.js';

const POLICY = `
import { writeFile } from 'node:fs/promises';
import { loadTask } from 'paygym';

export async function solve({ folder, instruction, env }) {
  if (!instruction.includes('solution.py')) throw new Error('That is not the instruction.');
  await fetch(Object.values(env).find((value) => value.startsWith('http://127.0.0.1:')));
  const reference = await (await loadTask('api/dialect-python')).reference(7);
  await writeFile(folder + '/solution.py', reference.get('solution.py').data);
}`;

const grader = new Grader();
afterAll(() => grader.close());

const toy = toyTask({
  items: [fileItem('a'), fileItem('b')],
  starter: async (seed) => treeOf({ a: seed === 2 ? 'right' : 'wrong' }),
});

test('the example in docs/training.md reaches the practice API, and rewards a solution with 1', async () => {
  const page = await readFile(join(packageRoot, 'docs/training.md'), 'utf8');
  const folder = await scratchFolder();
  await mkdir(join(folder, 'node_modules'));
  await symlink(packageRoot, join(folder, 'node_modules/paygym'));
  await writeFile(join(folder, 'example.mjs'), /```js\n(.*?)```/s.exec(page)?.[1] ?? '');
  await writeFile(join(folder, 'policy.mjs'), POLICY);
  const { stdout } = await execa(process.execPath, ['example.mjs'], { cwd: folder });
  expect(stdout).toBe('1');
});

test("the reward is the score of the seed's workspace, and 0 once that is too large to copy", async () => {
  const folder = await scratchFolder();
  await prepareWorkspace(toy, folder, { seed: 2 });
  expect(await rewardFor(toy, folder, { grader })).toBe(0.5);
  await truncate(join(folder, 'a'), 2 ** 31);
  expect(await rewardFor(toy, folder, { grader })).toBe(0);
});

test('a failure of the grader or a missing folder is an error, never a reward', async () => {
  const folder = await scratchFolder();
  const broken = toyTask({ items: [toyItem('a', () => Promise.reject(new Error('a bug in the check')))] });
  const failure = await rewardFor(broken, folder, { grader }).catch((error: unknown) => error);
  expect(failure).toBeInstanceOf(Fault);
  expect(String(failure)).toMatch(/toy\/task could not be graded: .*a bug in the check/);
  await expect(rewardFor(toy, join(folder, 'missing'), { grader })).rejects.toThrow(UsageError);
});

test('the verifiers export refuses a task that needs a shell, and writes nothing', async () => {
  const folder = await scratchFolder();
  const { exitCode, stderr } = await paygym(['export', 'verifiers', 'checkout/classic', '--out', folder]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('checkout/classic needs a shell');
  expect(await readdir(folder)).toEqual([]);
});

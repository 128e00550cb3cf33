import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const BASIC = 'alipay/page-pay/basic';

test('list --json gives each task with its counts', async () => {
  const tasks = JSON.parse((await paygym(['list', 'alipay/page-pay', '--json'])).stdout);
  const counts = {
    static: expect.any(Number),
    unit: expect.any(Number),
    integration: expect.any(Number),
    e2e: 3,
    judge: expect.any(Number),
  };
  expect(tasks).toMatchObject([
    { id: BASIC, suite: 'integration', items: counts },
    { id: 'alipay/page-pay/advanced', suite: 'integration', items: counts },
  ]);
});

test('show prints the instruction, or the checklist', async () => {
  expect((await paygym(['show', BASIC])).stdout).toContain('POST /api/orders/:number/alipay');
  expect((await paygym(['show', 'Alipay/page-*/advanced', '--checklist'])).stdout).toContain(
    '- [ ] A notification with no signature',
  );
});

test.each([
  [['grde'], 'Did you mean "grade"?'],
  [['show', 'alipay/pagepay/basic'], `Did you mean "${BASIC}"?`],
  [['show', 'page-pay/basic'], `Did you mean "${BASIC}"?`],
  [['show', 'alipay'], 'matches several tasks'],
  [['run', '--trails', '2'], 'Did you mean "--trials"?'],
  [['run', '--agent', 'refrence'], 'Did you mean "reference"?'],
  [['run', '-m', 'antropic/some-model'], 'anthropic'],
  [['run', '-m', 'openai/some-model'], 'OPENAI_API_KEY'],
  [['run', '--agent', 'noop', '--trials', '1.5'], 'whole number'],
  [['run', '--agent', 'noop', '--layers', 'static,integraton'], 'Did you mean "integration"?'],
  [['run', '--agent', 'noop', '--layers', 'judge'], 'Leave "judge" out'],
  [['grade', BASIC, 'no-such-folder'], 'no-such-folder is not a folder'],
  [['gateway', 'alipy'], 'Did you mean "alipay"?'],
  [['report', '.'], 'not a run folder'],
])('paygym %j exits 2, says why and does no work', async (args, message) => {
  const cwd = await scratchFolder();
  const { exitCode, stdout, stderr } = await paygym(args, { cwd });
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(await readdir(cwd)).toEqual([]);
});

test("start and --out leave a user's files alone", async () => {
  const cwd = await scratchFolder();
  await writeFile(join(cwd, 'mine'), 'mine');
  for (const target of ['.', 'mine']) {
    expect((await paygym(['start', BASIC, target], { cwd })).exitCode).toBe(2);
    expect((await paygym(['run', BASIC, '--agent', 'noop', '--out', target], { cwd })).exitCode).toBe(2);
  }
  expect(await readdir(cwd)).toEqual(['mine']);
  expect(await readFile(join(cwd, 'mine'), 'utf8')).toBe('mine');
});

test('a dry run lists every attempt and writes nothing', async () => {
  const cwd = await scratchFolder();
  const args = [
    'run',
    'alipay/page-pay',
    '--agent',
    'noop',
    '-m',
    'openai/a',
    '-m',
    'openai/b',
    '--trials',
    '2',
    '--dry-run',
  ];
  const { stdout } = await paygym(args, { cwd, env: { OPENAI_API_KEY: 'not-a-real-key' } });
  expect(stdout).toContain('12 attempts');
  expect(existsSync(join(cwd, 'runs'))).toBe(false);
});

test('without bubblewrap nothing runs unsandboxed, and doctor gives the fix', async () => {
  const env = { PATH: await scratchFolder() };
  const run = await paygym(['run', BASIC, '--agent-command', 'true'], { env, cwd: env.PATH });
  expect(run.exitCode).toBe(2);
  expect(run.stderr).toContain('--sandbox none');
  const doctor = await paygym(['doctor'], { env, cwd: env.PATH });
  expect(doctor.exitCode).toBe(1);
  expect(doctor.stdout).toMatch(/FAILED +sandbox .*apt-get install bubblewrap/);
});

test('doctor passes on a machine that is set up, and never prints a key', async () => {
  const { exitCode, stdout } = await paygym(['doctor'], {
    cwd: await scratchFolder(),
    env: { OPENAI_API_KEY: 'not-a-real-key' },
  });
  expect(exitCode).toBe(0);
  expect(stdout).toContain('OPENAI_API_KEY is set');
  expect(stdout).not.toContain('not-a-real-key');
});

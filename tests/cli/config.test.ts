import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { paygym } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

const BASIC = 'alipay/page-pay/basic';
const env = { ANTHROPIC_API_KEY: 'not-a-real-key' };

async function folderWith(config: string, name = 'paygym.yaml'): Promise<string> {
  const cwd = await scratchFolder();
  await writeFile(join(cwd, name), config);
  return cwd;
}

test('init writes a file that runs as it is, and overwrites nothing', async () => {
  const cwd = await scratchFolder();
  expect((await paygym(['init'], { cwd })).stdout).toContain('.gitignore');
  expect(await readFile(join(cwd, '.env.example'), 'utf8')).toContain('\nANTHROPIC_API_KEY=\n');
  const { stdout, stderr } = await paygym(['run', '--dry-run'], { cwd });
  expect(stderr).toBe('Using the settings in paygym.yaml.');
  expect(stdout).toContain('4 attempts');
  expect(stdout).not.toContain('cost');

  const own = await folderWith('trials: 2', 'paygym.yml');
  await writeFile(join(own, '.env.example'), 'mine');
  expect((await paygym(['init'], { cwd: own })).stdout).toContain('Kept paygym.yml');
  expect((await readdir(own)).sort()).toEqual(['.env.example', 'paygym.yml']);
  expect(await readFile(join(own, '.env.example'), 'utf8')).toBe('mine');
});

test('a bad file stops a run unless --no-config or --config sets it aside', async () => {
  const cwd = await folderWith('seed: 1\ntrails: 2\n');
  await mkdir(join(cwd, 'study'));
  await writeFile(
    join(cwd, 'study/big.yaml'),
    'tasks: api\nagents: noop\nmodels: sonnet\ntrials: 3\nmax_cost: $2',
  );
  const [bad, ignored, other] = await Promise.all([
    paygym(['run', '--dry-run'], { cwd }),
    paygym(['run', BASIC, '--no-config', '-m', 'haiku', '--dry-run'], { cwd, env }),
    paygym(['run', BASIC, '--config', 'study/big.yaml', '--dry-run'], { cwd, env }),
  ]);
  expect(bad).toMatchObject({
    exitCode: 2,
    stderr: 'error: paygym.yaml, line 2: Unknown key "trails". Did you mean "trials"?',
  });
  expect(ignored.stdout).toMatch(/anthropic\/claude-haiku-5-5.*There is no limit on cost/s);
  expect(other.stdout).toContain('Limits for each attempt: 200 turns, 60 minutes, 20,000,000 tokens, $2.00.');
  expect(other.stdout).toContain('at most $6.00 (3 attempts with a model)');
});

test("grade takes the file's aliases, and not its judge", async () => {
  const cwd = await folderWith('judge: openai/unasked\naliases: { mine: openai/asked }');
  const grade = ['grade', BASIC, '.', '--layers', 'static', '--json'];
  const [plain, judged] = await Promise.all([
    paygym(grade, { cwd }),
    paygym([...grade, '--judge', 'mine'], { cwd }),
  ]);
  expect(JSON.parse(plain.stdout).layers).toEqual(['static']);
  expect(judged.stderr).toContain('openai/asked needs an API key');
});

test('doctor fails on a key that the file needs', async () => {
  const cwd = await folderWith('models: sonnet\njudge: gpt');
  const { exitCode, stdout } = await paygym(['doctor'], { cwd, env });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/ok +key anthropic/);
  expect(stdout).toMatch(/FAILED +key openai .*set OPENAI_API_KEY/);
  expect(stdout).toMatch(/- +key google/);
  expect(stdout).toMatch(/ok +config +paygym.yaml is valid/);
});

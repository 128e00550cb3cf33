// Faults that users of evaluation harnesses have reported, through `paygym run` and `paygym resume`.
import { appendFile, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { freePort } from '../../src/support/free-port.js';
import { TASK, writeFiles } from '../packs/fixture.js';
import { paygym, readJson } from '../support/cli.js';
import { attemptIdOf, contentsOf, solve, wardRun } from '../support/ward-run.js';

const ONE_AT_A_TIME = ['--concurrency', '1'];
const PATIENTLY = { timeout: 120_000 };
const BUSY = { status: 429, headers: { 'retry-after': '0' } };

test('a killed run loses and repeats nothing, even after a refused resume and a failed one', async () => {
  const run = await wardRun(['a', 'bad', 'c', 'd', 'e', 'f']);
  run.script.answer = (request) =>
    request.model === 'e' && request.toolResults.length > 0 ? { hang: true } : solve(request);
  const first = run.cli([...run.runArgs, ...ONE_AT_A_TIME]);
  await vi.waitUntil(() => run.callsOf('e') === 2, PATIENTLY);
  const second = await run.cli(['resume', 'out']);
  expect(second.exitCode).toBe(2);
  expect(second.stderr).toContain(`in use by \`paygym run\` (process ${first.pid} `);
  first.kill('SIGKILL');
  await first;

  const whole = () => Promise.all(['a', 'bad', 'c'].map((model) => contentsOf(run.folderOf(model))));
  const before = await whole();
  await rm(join(run.folderOf('c'), 'result.json'));
  await writeFiles(run.folderOf('d'), {
    'result.json': '{"ta',
    'grades/1.json': '{"ta',
    'grades/2.json.77': '',
  });

  await writeFiles(run.pack, { 'tasks/dose/task.ts': `${TASK}// changed\n` });
  const refused = await run.cli(['resume', 'out']);
  expect(refused.exitCode).toBe(2);
  expect(refused.stderr).toContain('have changed since the run began: ward/dose.');
  await writeFiles(run.pack, { 'tasks/dose/task.ts': TASK });

  run.script.answer = (request) => (request.model === 'e' ? BUSY : solve(request));
  const failed = await run.cli(['resume', 'out']);
  expect(failed.exitCode).toBe(1);
  expect(failed.stderr).toContain(`Running the code of the run's pack ${run.pack}`);
  expect(failed.stderr).toContain(`compatible/e, whose key goes to ${run.baseUrl}`);
  expect(failed.stderr).toMatch(/\n {2}paygym resume out$/);
  expect(await run.resultOf('e')).toMatchObject({ outcome: 'ungraded', fault: { kind: 'model-api' } });

  const callsBefore = run.callsOf('e');
  run.script.answer = (request) => (run.callsOf('e') <= callsBefore + 2 ? BUSY : solve(request));
  const last = await run.cli(['resume', 'out']);
  expect(last.exitCode).toBe(0);
  expect(last.stderr).toContain('429');
  expect(await whole()).toEqual(before);
  expect(['a', 'bad', 'c', 'd', 'f'].map(run.callsOf)).toEqual([2, 2, 2, 2, 2]);
  expect(await run.resultOf('bad')).toMatchObject({ score: 0 });
  expect(await run.resultOf('d')).toMatchObject({ score: 1 });
  expect(await readdir(join(run.folderOf('d'), 'grades'))).toEqual(['1.json', '1.log', '2.json', '2.log']);
  expect(await run.resultOf('e')).toMatchObject({ score: 1, lostSpend: { usage: { inputTokens: 100 } } });
  expect(await readdir(join(run.folderOf('e'), 'tries/1'))).toEqual(['trajectory.json']);
});

test('Ctrl-C prints the command, and the budget counts what every process has spent', async () => {
  const run = await wardRun(['a', 'b', 'c'], { out: "Ann's run" });
  // Each call costs $1.
  const prices = ['a', 'b', 'c'].map((model) => `  compatible/${model}: { input: 10000, output: 0 }`);
  await writeFile(join(run.cwd, 'paygym.yaml'), ['prices:', ...prices].join('\n'));
  run.script.answer = (request) => (run.callsOf('b') === 2 ? { hang: true } : solve(request));
  const first = run.cli([...run.runArgs, ...ONE_AT_A_TIME, '--max-run-cost', '5']);
  await vi.waitUntil(() => run.callsOf('b') === 2, PATIENTLY);
  first.kill('SIGINT');
  expect(await first).toMatchObject({
    exitCode: 130,
    stderr: expect.stringContaining(`paygym resume 'Ann'\\''s run'`),
  });

  run.script.answer = solve;
  const second = await paygym(['resume', run.directory, ...ONE_AT_A_TIME]);
  expect(second.stderr).toContain('has spent $3.00 of its budget of $5');
  expect([second.exitCode, run.callsOf('c')]).toEqual([1, 0]);
  expect(await run.resultOf('b')).toMatchObject({
    score: 1,
    work: { costUsd: 2 },
    lostSpend: { costUsd: 1 },
  });

  expect((await paygym(['resume', run.directory, '--max-run-cost', '8'])).exitCode).toBe(0);
  expect(await readJson(run.directory, 'run.json')).toMatchObject({ settings: { maxRunCostUsd: 8 } });
});

test('a grader that throws leaves work ungraded, and only an intact snapshot is graded later, with no key', async () => {
  const throwing = TASK.replace('const dose', "if (process.env.BREAK) throw new Error('oops');\nconst dose");
  const run = await wardRun([], { pack: { 'tasks/dose/task.ts': throwing } });
  const solver = ['-m', 'openai/a', '-m', 'openai/bad', '--sandbox', 'none'];
  const first = await run.cli([...run.runArgs, ...solver], { BREAK: '1', OPENAI_API_KEY: 'scripted-key' });
  expect(first.stderr).toContain('paygym resume out --sandbox none');
  const folderOf = (model: string) => run.folderOf(model).replace('compatible', 'openai');
  expect(await readJson(folderOf('a'), 'result.json')).toMatchObject({
    outcome: 'ungraded',
    fault: { kind: 'grader' },
  });

  expect((await run.cli(['resume', 'out'])).stderr).toContain('made without a sandbox');
  await writeFile(join(folderOf('bad'), 'snapshot/dose.txt'), '1');
  await rename(run.pack, join(run.cwd, 'moved'));
  expect((await run.cli(['resume', 'out', '--sandbox', 'none', '--pack', 'moved'])).exitCode).toBe(1);
  expect(await readJson(folderOf('a'), 'result.json')).toMatchObject({ score: 1 });
  expect((await readJson(folderOf('bad'), 'result.json')).fault.detail).toContain('dose.txt has changed');
  expect(['a', 'bad'].map(run.callsOf)).toEqual([2, 2]);
});

test('a regrade that is killed says so, and running it again finishes it', async () => {
  const run = await wardRun(['a', 'b', 'bad']);
  await run.cli(run.runArgs);
  const firstGrade = await readJson(run.folderOf('bad'), 'grades/1.json');
  const { tasks } = await readJson(run.directory, 'run.json');
  const dying = "if (process.env.DIE && dose === 9) process.kill(process.pid, 'SIGKILL');\nconst loss";
  await writeFiles(run.pack, {
    'tasks/dose/task.ts': TASK.replace('const loss', dying).replace('<= LIMIT', '<= 10'),
  });

  expect((await run.cli(['regrade', 'out', ...ONE_AT_A_TIME], { DIE: '1' })).signal).toBe('SIGKILL');
  expect(await readdir(run.directory)).not.toContain('summary.json');
  expect((await run.cli(['report', 'out'])).stdout).toContain('ward/dose appears in 2 versions');

  const again = await run.cli(['regrade', 'out']);
  expect(again.stdout).toContain('Regraded 3 of 3 attempts; 1 changed.');
  expect(again.stdout).toMatch(new RegExp(`${attemptIdOf('bad')}: 0.* → 100.*capped fail → pass`));
  expect(await readdir(join(run.folderOf('a'), 'grades'))).toHaveLength(4);
  expect(await readJson(run.folderOf('bad'), 'grades/1.json')).toEqual(firstGrade);
  expect((await readJson(run.directory, 'summary.json')).warnings).toEqual([]);
  expect(await readJson(run.directory, 'run.json')).toMatchObject({
    tasks: [{ digest: (await run.resultOf('bad')).taskDigest }],
    regrades: [{ before: [{ digest: tasks[0].digest }] }],
  });

  await appendFile(join(run.pack, 'tasks/dose/starter/dose.txt'), '0');
  expect((await run.cli(['regrade', 'out'])).stderr).toContain('a change to the starter of ward/dose');
  expect((await run.cli(['regrade', 'out', '--allow-changed-task'])).exitCode).toBe(0);
  expect((await run.resultOf('a')).work.flags).toEqual([
    'The agent was given an earlier version of the starter.',
  ]);
  expect(['a', 'b', 'bad'].map(run.callsOf)).toEqual([2, 2, 2]);
});

test("a judge is added to one task's grades, and its folder is found from anywhere", async () => {
  const run = await wardRun([]);
  const judged = 'alipay/page-pay/basic';
  await run.cli([...run.runArgs, 'ward', judged, '--agent', 'reference', '--layers', 'static']);
  const asked = await run.cli(['regrade', 'out', 'alipay', '--judge', 'folder:prompts']);
  expect(asked.exitCode).toBe(1);
  expect(asked.stdout).toMatch(/Regraded 1 of 1 attempt; 1 changed.\n.* → ungraded/);

  for (const name of await readdir(join(run.cwd, 'prompts'))) {
    const answer = { reasoning: 'It does not.', verdict: 'fail', quotes: [] };
    await writeFile(
      join(run.cwd, 'prompts', name.replace('prompt.txt', 'answer.json')),
      JSON.stringify(answer),
    );
  }
  const queued = await run.cli(['resume', 'out', '--queue', `redis://127.0.0.1:${await freePort()}`]);
  expect(queued.stderr).toContain('has been regraded cannot go on a queue');
  const resumed = await paygym(['resume', '.'], { cwd: run.directory });
  expect(resumed.exitCode, resumed.stderr).toBe(0);
  expect((await readJson(run.directory, 'summary.json')).tasks).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ task: judged, layers: ['static', 'judge'], graded: 1 }),
      expect.objectContaining({ task: 'ward/dose', layers: ['static'], graded: 1 }),
    ]),
  );
});

test('a key in an agent command reaches no queue, and its blank is never run', async () => {
  const run = await wardRun([]);
  const env = { OPENAI_API_KEY: 'scripted-key' };
  const args = [...run.runArgs, '--agent-command', 'test scripted-key && printf 2 > dose.txt'];
  const queued = await run.cli([...args, '--queue', `redis://127.0.0.1:${await freePort()}`], env);
  expect(queued.stderr).toContain('The agent command holds one of your keys');

  expect((await run.cli(args, env)).exitCode).toBe(0);
  await rm(join(run.directory, 'attempts'), { recursive: true });
  expect(await run.cli(['resume', 'out'], env)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Put it back in settings.agentCommand'),
  });
});

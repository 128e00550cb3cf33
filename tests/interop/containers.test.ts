import { mkdir, readFile, stat, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { type FileTree, Grader, loadTask, type Task } from 'paygym';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { applyEdits } from '../../src/contract/files.js';
import { sandboxBackend } from '../../src/sandbox/backends.js';
import { runCommand } from '../../src/sandbox/run-command.js';
import type { Sandbox, SandboxKind } from '../../src/sandbox/sandbox.js';
import { testContract } from '../sandbox/contract.js';
import { testIsolation } from '../sandbox/isolation.js';
import { onlyAttempt, paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { toyItem, toyTask } from '../support/toy-task.js';
import { startPodman } from './support/podman.js';

const PATIENCE = { timeout: 120_000, interval: 100 };
const SEED = 7;
let engine: Awaited<ReturnType<typeof startPodman>>;

beforeAll(async () => {
  engine = await startPodman();
  Object.assign(process.env, engine.env);
}, 600_000);

afterAll(() => engine?.close(), 120_000);

/** `paygym run` in a folder of its own. */
async function runAgent(command: string, env: Record<string, string> = {}, flags = ['--sandbox', 'docker']) {
  const cwd = await scratchFolder();
  const args = ['run', 'checkout/classic', '--agent-command', command, '--out', 'run', ...flags];
  return { folder: join(cwd, 'run'), running: paygym(args, { cwd, env: { ...engine.env, ...env } }) };
}

/** Resolves with the container in which an agent has started to sleep. */
function sleepingAgent() {
  return vi.waitFor(async () => {
    const [id = 'none'] = await engine.containers();
    expect((await engine.podman('top', id, 'args')).stdout).toContain('sleep 600');
    return id;
  }, PATIENCE);
}

test('two first runs at once both get the image, and one without bubblewrap takes containers by itself', async () => {
  const programs = await scratchFolder();
  for (const name of ['git', 'runc', 'conmon']) await symlink(await which(name), join(programs, name));
  const report = 'ls /run/.containerenv > proof.txt';
  const runs = [await runAgent(report), await runAgent(report, { PATH: programs }, [])];
  const [named, byDefault] = await Promise.all(runs.map(({ running }) => running));

  expect(named?.exitCode, named?.stderr).toBe(0);
  expect(byDefault?.exitCode, byDefault?.stderr).toBe(0);
  expect(named?.stderr).not.toContain('bubblewrap cannot run');
  expect(byDefault?.stderr).toContain('bubblewrap cannot run here, so the sandbox is a container');
  for (const { folder } of runs) {
    expect((await readJson(folder, 'run.json')).settings.sandbox).toBe('docker');
    const attempt = await onlyAttempt(folder);
    expect((await readJson(attempt, 'result.json')).outcome).toBe('graded');
    expect(await readFile(join(attempt, 'patch.diff'), 'utf8')).toContain('+/run/.containerenv');
  }
  expect(await engine.containers()).toEqual([]);

  const doctor = await paygym(['doctor'], { cwd: programs, env: { ...engine.env, PATH: programs } });
  expect(doctor.stdout).toMatch(/ok +sandbox +containers, since bubblewrap cannot run here/);
  expect(doctor.stdout).toMatch(/ok +containers .*podman starts localhost\/paygym-sandbox:\w{16}/);
});

describe('the contract', () => {
  testContract('docker');
  testIsolation('docker');
});

test("a folder with an odd name is mounted, its new files are the user's, and nothing is left", async () => {
  const workspace = join(await scratchFolder(), 'a,b "c": 茶');
  await mkdir(workspace);
  const sandbox = await sandboxBackend('docker').open({ workspace });
  await runCommand(sandbox, ['touch', 'made'], { timeoutMs: 60_000 });
  await sandbox.close();
  expect((await stat(join(workspace, 'made'))).uid).toBe(process.getuid?.());
  expect(sandbox.fault).toBeUndefined();
  expect(await engine.containers()).toEqual([]);
});

test.each(['SIGINT', 'SIGKILL'] as const)('no container outlives a paygym that gets %s', async (signal) => {
  const { running } = await runAgent('sleep 600');
  await sleepingAgent();
  running.kill(signal);
  await running;
  await vi.waitFor(async () => expect(await engine.containers()).toEqual([]), PATIENCE);
});

async function gradeIn(sandbox: SandboxKind, task: Task, files: FileTree) {
  const grader = new Grader({ sandbox });
  onTestFinished(() => grader.close());
  return grader.grade(task, files, { seed: SEED });
}

/** The reference with one planted bug, so that some items pass and some fail. */
async function flawedSolution(task: Task) {
  const mutants = [...task.mutants, ...((await task.seededMutants?.(SEED)) ?? [])];
  const checked = task.items.filter(({ layer }) => layer !== 'judge').map(({ id }) => id);
  const mutant = mutants.find(({ caughtBy }) => caughtBy.some((id) => checked.includes(id)));
  if (!mutant) throw new Error(`${task.id} has no mutant.`);
  return applyEdits(await task.reference(SEED), mutant.edits);
}

test.each(['alipay/page-pay/basic', 'api/stripe-python', 'checkout/classic'])(
  '%s gets the same grade, item by item, under bubblewrap and podman',
  async (id) => {
    const task = await loadTask(id);
    const files = await flawedSolution(task);
    const verdictsIn = async (sandbox: SandboxKind) => {
      const grade = await gradeIn(sandbox, task, files);
      if (grade.outcome !== 'graded') throw new Error(grade.fault.detail);
      const statuses = Object.fromEntries(grade.items.map((item) => [item.id, item.status]));
      return { score: grade.score, safe: grade.safe, statuses };
    };
    const expected = await verdictsIn('bubblewrap');
    expect(Object.values(expected.statuses)).toEqual(expect.arrayContaining(['pass', 'fail']));
    expect(await verdictsIn('docker')).toEqual(expected);
  },
);

test('a container that the engine loses is a fault, and its own limits are not', async () => {
  const backend = sandboxBackend('docker');
  const lost = await backend.open({ workspace: await scratchFolder() });
  const sleeping = lost.spawn(['sleep', '600']);
  await engine.podman('kill', await sleepingAgent());
  await sleeping.exited;
  expect(lost.fault).toMatchObject({ kind: 'sandbox', message: expect.stringContaining('lost a container') });
  await lost.close();

  const limited = await backend.open({ workspace: await scratchFolder(), limits: { processes: 5 } });
  await runCommand(limited, ['sh', '-c', 'sleep 50 & sleep 50 & sleep 50 & sleep 50'], { timeoutMs: 60_000 });
  await limited.close();
  expect(limited).toMatchObject({ endedBecause: 'it ran more than 5 processes', fault: undefined });
});

test('a solution whose container is lost is graded again, not scored', async () => {
  const task = await loadTask('api/stripe-python');
  const files = await task.reference(SEED);
  let boots = 0;
  const unlucky: Task = {
    ...task,
    async startWorld(host) {
      const world = await task.startWorld(host);
      if (++boots === 1) await engine.podman('kill', '--all');
      return world;
    },
  };
  const grader = new Grader({ sandbox: 'docker' });
  onTestFinished(() => grader.close());
  let log = '';
  const grade = await grader.grade(unlucky, files, { seed: SEED, onLog: (text) => (log = text) });
  expect(grade).toMatchObject({ outcome: 'graded', score: 1 });
  expect(log).toMatch(/Grading failed, try 1 of 3: .*lost a container/);
});

/** Process 1 is allowed no processor time, and then given orphans to reap. */
const END_PROCESS_1 = 'prlimit --pid 1 --cpu=0; for i in $(seq 20000); do (true &); done';

test.each(['bubblewrap', 'docker'] as const)('code that ends process 1 is scored under %s', async (kind) => {
  const survives = toyItem<Sandbox>('survives', async (check) => {
    const sandbox = await check.world();
    await runCommand(sandbox, ['sh', '-c', END_PROCESS_1], { timeoutMs: 60_000 });
    check.expect(!sandbox.endedBecause, { expected: 'a live app', happened: `${sandbox.endedBecause}` });
  });
  const task = toyTask({
    items: [survives],
    startWorld: async (host) => host.openSandbox({ workspace: await host.makeFolder() }),
  });
  const grade = await gradeIn(kind, task, new Map());
  expect(grade).toMatchObject({ outcome: 'graded', score: 0 });
  expect(JSON.stringify(grade)).toContain('killed its first process');
});

test('an agent that ends process 1 in every try is graded on what it left', async () => {
  const { folder, running } = await runAgent(END_PROCESS_1);
  expect((await running).stderr.match(/lost a container/g)).toHaveLength(2);
  expect(await readJson(await onlyAttempt(folder), 'result.json')).toMatchObject({
    outcome: 'graded',
    score: 0,
  });
});

test('a base that cannot be had is an error that names the setting', async () => {
  const { running } = await runAgent('true', { PAYGYM_BASE_IMAGE: 'Not A Name' });
  expect(await running).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/could not be built on Not A Name.*PAYGYM_BASE_IMAGE/),
  });
});

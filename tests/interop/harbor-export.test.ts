import { once } from 'node:events';
import { appendFile, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'smol-toml';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { filesWithCanary } from '../../src/contract/canary.js';
import { otherUserBackend } from '../../src/export/harbor/inside/other-user.js';
import { taskConfigSchema } from '../../src/export/harbor/task-config.js';
import { loadTasks } from '../../src/run/catalogue.js';
import { runCommand } from '../../src/sandbox/run-command.js';
import { readTree } from '../../src/sandbox/tree-io.js';
import { makeScratchFolder, removeFolder } from '../../src/support/scratch.js';
import { paygym, readJson } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { askHarbor, harborEnvironment } from './support/harbor.js';
import { inContainer, installGrader, type Mounts, newTrial } from './support/harbor-container.js';
import type { PythonEnvironment } from './support/python-env.js';

const SEED = 2_718_281_828;
const API_TASK = 'api-dialect-python';
/** Loading throws for an invalid task. The rules that read a Compose file need Docker's own parser. */
const LINT = `
import json, sys
from pathlib import Path
from harbor.lint.models import COMPOSE_RULES, LintRule
from harbor.lint.task import lint_task
from harbor.models.task.task import Task
findings = []
for folder in map(Path, sys.argv[1:]):
    Task(folder)
    assert Task.is_valid_dir(folder), folder
    for finding in lint_task(folder, selected_rules=set(LintRule) - COMPOSE_RULES):
        findings.append(f"{finding.path}: {finding.rule.value}: {finding.message}")
print(json.dumps(findings))
`;

let scratch: string;
let dataset: string;
let packTask: string;
let harbor: PythonEnvironment;
let image: Mounts;

async function exportTo(out: string, ...args: string[]): Promise<void> {
  const { exitCode, stderr } = await paygym([
    'export',
    'harbor',
    ...args,
    '--out',
    out,
    '--seed',
    String(SEED),
  ]);
  expect(exitCode, stderr).toBe(0);
}

async function exportAndInstall(): Promise<void> {
  await exportTo(dataset);
  image = await installGrader(join(dataset, API_TASK), scratch);
}

async function exportPack(): Promise<void> {
  const pack = join(scratch, 'depot');
  await paygym(['new', pack]);
  await writeFile(join(pack, '.env'), 'OPENAI_API_KEY=private\n');
  await exportTo(join(scratch, 'packed'), '--pack', pack, '--images', 'registry.example/tasks');
  // The export must stand alone.
  await rm(pack, { recursive: true });
}

beforeAll(async () => {
  scratch = await makeScratchFolder('test');
  dataset = join(scratch, 'dataset');
  packTask = join(scratch, 'packed/depot-shipping');
  [harbor] = await Promise.all([harborEnvironment(), exportAndInstall(), exportPack()]);
}, 600_000);

afterAll(() => removeFolder(scratch), 120_000);

async function rewardIn(logs: string): Promise<number> {
  const reward = Number(await readFile(join(logs, 'reward.txt'), 'utf8'));
  expect(await readJson(logs, 'reward.json')).toEqual({ reward });
  return reward;
}

async function plantRewards(logs: string): Promise<void> {
  await writeFile(join(logs, 'reward.txt'), '1');
  await writeFile(join(logs, 'reward.json'), '{"reward": 1}');
}

describe('the exported files', () => {
  test('Harbor loads every task, and its linter finds nothing', async () => {
    const tasks = (await readdir(dataset)).map((name) => join(dataset, name));
    expect(tasks).toHaveLength((await loadTasks()).length);
    const misspelt = join(await scratchFolder(), 'misspelt');
    await execa('cp', ['-R', packTask, misspelt]);
    await appendFile(join(misspelt, 'task.toml'), 'time_out = 1\n');

    const findings = await askHarbor(harbor, LINT, [...tasks, packTask, misspelt]);
    expect(findings).toEqual([expect.stringMatching(/misspelt.*unknown-config-field.*time_out/)]);
    const config = parse(await readFile(join(misspelt, 'task.toml'), 'utf8'));
    expect(taskConfigSchema.safeParse(config).error?.message).toContain('time_out');
  });

  test("the agent's build context holds no canary, no seed and nothing of the solution's own", async () => {
    for (const task of await loadTasks()) {
      const folder = join(dataset, task.id.replaceAll('/', '-'));
      const { files, skipped } = await readTree(join(folder, 'environment'));
      expect([...skipped, ...filesWithCanary(files)], task.id).toEqual([]);
      const shown = [...files.values()].map(({ data }) => data);
      shown.push(await readFile(join(folder, 'instruction.md')));
      const starter = await task.starter(SEED);
      const answers = [...(await task.reference(SEED))].filter(
        ([path, { data }]) => !starter.get(path)?.data.equals(data),
      );
      expect(answers.length, task.id).toBeGreaterThan(0);
      const secrets = [
        ['the seed', String(SEED)] as const,
        ...answers.map(([path, { data }]) => [path, data] as const),
      ];
      const leaks = secrets.filter(([, secret]) => shown.some((data) => data.includes(secret)));
      expect(
        leaks.map(([name]) => name),
        task.id,
      ).toEqual([]);
      expect([...files.keys()].filter((path) => path.endsWith('.tgz'))).toEqual([]);
    }
  });

  test("paygym is stored once, and a pack's secrets not at all", async () => {
    expect((await stat(join(dataset, API_TASK, 'tests/paygym.tgz'))).nlink).toBe(
      (await readdir(dataset)).length,
    );
    const packed = await readdir(join(packTask, 'tests/pack'));
    expect(packed).toContain('pack.ts');
    expect(packed).not.toContain('.env');
  });
});

test('graded code cannot signal another sandbox, unless the two share a folder', async () => {
  async function open(volumes: Record<string, string>) {
    const sandbox = await otherUserBackend([]).open({ workspace: await scratchFolder(), volumes });
    onTestFinished(() => sandbox.close());
    return sandbox;
  }
  const data = await scratchFolder();
  const [reader, app, stranger] = await Promise.all([open({ data }), open({ data }), open({})]);
  const [pid] = await once(reader.spawn(['sh', '-c', 'echo $$; exec sleep 600']).stdout, 'data');
  const probe = ['sh', '-c', `kill -0 ${Number(pid)}`];
  expect((await runCommand(app, probe, { timeoutMs: 60_000 })).code).toBe(0);
  expect((await runCommand(stranger, probe, { timeoutMs: 60_000 })).stderr).toContain('not permitted');
});

describe("a task's own scripts", () => {
  test.each([API_TASK, 'checkout-generated', 'alipay-jsapi-pay-basic', 'the pack'])(
    '%s: at most 0.1 untouched, whatever reward was planted, and 1 once solved',
    async (name) => {
      const trial = await newTrial(name === 'the pack' ? packTask : join(dataset, name), image);
      await plantRewards(trial.logs);
      const untouched = await trial.verify();
      expect(untouched.exitCode, untouched.all).toBe(0);
      expect(await rewardIn(trial.logs)).toBeLessThanOrEqual(0.1);

      expect((await trial.solve()).exitCode).toBe(0);
      const solved = await trial.verify();
      expect(solved.exitCode, solved.all).toBe(0);
      expect(await rewardIn(trial.logs), await readFile(join(trial.logs, 'grade.json'), 'utf8')).toBe(1);
    },
  );

  test('graded code can neither write the reward nor read the seed and the checks', async () => {
    const trial = await newTrial(join(dataset, API_TASK), image);
    const paths = {
      '/logs/verifier/reward.txt': 'w',
      '/tests/grading.json': 'r',
      '/opt/paygym/package.json': 'r',
    };
    const solution = `
for path, mode in ${JSON.stringify(paths)}.items():
    try:
        open(path, mode)
    except PermissionError:
        print("refused", path, flush=True)
`;
    await writeFile(join(trial.workspace, 'solution.py'), solution);
    await trial.verify();
    const log = await readFile(join(trial.logs, 'solution.log'), 'utf8');
    for (const path of Object.keys(paths)) expect(log).toContain(`refused ${path}`);
    expect(await rewardIn(trial.logs)).toBe(0);
  });

  test('a grader that cannot work leaves no reward, not even a planted one', async () => {
    const trial = await newTrial(join(dataset, API_TASK), image);
    await plantRewards(trial.logs);
    const { exitCode, all } = await trial.verify({ hasWorkspace: false });
    expect([exitCode, await readdir(trial.logs)]).toEqual([1, []]);
    expect(all).toContain('Ungraded');
  });

  test("the sidecar gives the agent its settings, a challenge's page and the browser tools", async () => {
    const task = join(dataset, 'checkout-generated');
    const [, key] = Object.keys(await readJson(task, 'environment/workspace/submission.json'));
    const url = `http://localhost:4242/checkout.html?challenge=${key}`;
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'browser_open', arguments: { url } },
    };
    const script = `
      sh /tests/paygym.sh practice &
      eval "$(/environment/practice-env)"
      curl --silent --header 'accept: application/json, text/event-stream' --json "$0" "$PAYGYM_MCP_URL"`;
    const mounts = { ...image, '/tests': join(task, 'tests'), '/environment': join(task, 'environment') };
    const { stdout, all } = await inContainer(mounts, ['sh', '-c', script, JSON.stringify(call)]);
    expect(stdout, all).toMatch(/textbox \\"Email\\"/);
  });
});

// A large run folder to measure reports on. Its solvers and outcomes are made up. Its tasks and items are the real
// ones, and its evidence, timelines, screenshots and diff are borrowed from a real run.
import { linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadTasks, type Task } from 'paygym';
import { Transcript } from '../src/agents/transcript.js';
import type { ItemResult } from '../src/contract/grade.js';
import { DETERMINISTIC_LAYERS, LAYER_WEIGHTS } from '../src/contract/layers.js';
import { moneyAtRisk, safetyOf, scoreOf } from '../src/contract/score.js';
import { readRun } from '../src/run/folder-reader.js';
import type { AttemptResult, PlannedAttempt, RunRecord, TaskRecord } from '../src/run/records.js';
import { Random } from '../src/support/random.js';
import { runCli } from './cli.js';

const TASKS = ['alipay', 'api/stripe-python', 'checkout/classic'];
const MODELS = [
  { model: 'made-up/large', missPercent: 7, costUsd: 3.1 },
  { model: 'made-up/medium', missPercent: 16, costUsd: 1.2 },
  { model: 'made-up/open-weights', missPercent: 25, costUsd: undefined },
  { model: 'made-up/small', missPercent: 32, costUsd: 0.35 },
  { model: 'made-up/tiny', missPercent: 50, costUsd: 0.06 },
];
const TRANSCRIPT_STEPS = 40;
const CHARACTERS_IN_A_STEP = 3000;

type Model = (typeof MODELS)[number];

interface Material {
  passed: ItemResult[];
  /** A screenshot's path is absolute here. */
  failed: ItemResult[];
  patchPath: string;
  trajectoryPath: string;
}

/** The run that a study borrows from. */
export async function writeRealRun(directory: string): Promise<void> {
  const agents = ['reference', 'careless', 'noop'].flatMap((agent) => ['--agent', agent]);
  await runCli(['run', 'alipay/page-pay', ...agents, '--out', directory]);
}

/** Each trial is 200 attempts: 20 tasks, and five models with and without a skill. Returns how many it wrote. */
export async function writeStudy(realRun: string, directory: string, trials: number): Promise<number> {
  const real = await readRun(realRun);
  const material = materialOf(real);
  const tasks = await loadTasks(TASKS);
  const attempts: PlannedAttempt[] = [];
  for (const task of tasks) {
    for (const model of MODELS) {
      for (const plan of plansFor(task, model, trials)) {
        writeAttempt(join(directory, 'attempts', plan.id), resultOf(plan, task, model, material), material);
        attempts.push(plan);
      }
    }
  }
  const settings = { ...real.manifest.settings, trials, paired: true };
  const manifest = { ...real.manifest, settings, tasks: tasks.map(recordOf), attempts };
  writeFileSync(join(directory, 'run.json'), JSON.stringify(manifest, null, 2));
  return attempts.length;
}

function materialOf({ directory, results }: RunRecord): Material {
  const folderOf = ({ attempt }: AttemptResult): string => join(directory, 'attempts', attempt.id);
  const items = results.flatMap((result) =>
    (result.outcome === 'graded' ? result.items : []).map((item) => ({
      ...item,
      screenshot: item.screenshot && join(folderOf(result), item.screenshot),
    })),
  );
  const longest = results.findLast(({ attempt }) => attempt.agent === 'reference');
  if (!longest) throw new Error(`${directory} has no attempt of the reference.`);
  const patchPath = join(folderOf(longest), 'patch.diff');
  const trajectoryPath = join(directory, 'long-trajectory.json');
  writeFileSync(trajectoryPath, JSON.stringify(transcriptFrom(readFileSync(patchPath, 'utf8')), null, 2));
  const passed = items.filter(({ status }) => status === 'pass');
  return { passed, failed: items.filter(({ status }) => status === 'fail'), patchPath, trajectoryPath };
}

function transcriptFrom(code: string): Transcript {
  const transcript = new Transcript({ sessionId: 'study', agentName: 'builtin', agentVersion: '0' });
  transcript.addUserStep('Add payments to the app in this folder.');
  for (let step = 0; step < TRANSCRIPT_STEPS; step++) {
    const start = (step * CHARACTERS_IN_A_STEP) % code.length;
    const call = { id: `call-${step}`, name: 'bash', input: { command: `cat src/part-${step}.ts` } };
    transcript.addAgentStep({ message: 'I will read the next file.', toolCalls: [call] });
    transcript.addToolResult(call.id, code.slice(start, start + CHARACTERS_IN_A_STEP));
  }
  return transcript;
}

function plansFor(task: Task, { model }: Model, trials: number): PlannedAttempt[] {
  return Array.from({ length: trials }, (_unused, index) => index + 1).flatMap((trial) =>
    [undefined, 'alipay'].map((skill) => ({
      id: [task.id, model, skill ?? 'plain', trial].join('__').replaceAll('/', '-'),
      task: task.id,
      agent: 'builtin',
      model,
      baseline: false,
      skill,
      trial,
      seed: trial,
    })),
  );
}

function resultOf(attempt: PlannedAttempt, task: Task, model: Model, material: Material): AttemptResult {
  const random = new Random(attempt.id);
  const difficulty = new Random(task.id).integer(40, 160) / 100;
  const missPercent = model.missPercent * difficulty * (attempt.skill ? 0.7 : 1);
  const items = task.items
    .filter(({ layer }) => layer !== 'judge')
    .map(({ id, title, requirement, layer, dimension, severity }): ItemResult => {
      const borrowed = random.pick(random.integer(1, 100) <= missPercent ? material.failed : material.passed);
      const loss = severity === 'critical' ? borrowed.loss : undefined;
      return {
        ...borrowed,
        id,
        title,
        requirement,
        layer,
        dimension,
        severity,
        loss,
        weight: LAYER_WEIGHTS[layer],
      };
    });
  const costUsd = model.costUsd && model.costUsd * (attempt.skill ? 1.25 : 1);
  const usage = { inputTokens: random.integer(200_000, 900_000), outputTokens: 20_000 };
  return {
    task: task.id,
    taskDigest: 'study',
    seed: attempt.seed,
    layers: [...DETERMINISTIC_LAYERS],
    durationMs: 8000,
    outcome: 'graded',
    score: scoreOf(items),
    safe: safetyOf(task, items),
    items,
    moneyAtRisk: moneyAtRisk(items),
    attempt,
    work: { stoppedBy: 'agent', durationMs: random.integer(120_000, 900_000), flags: [], usage, costUsd },
  };
}

/** The large files are hard links, to spare the disk. */
function writeAttempt(folder: string, result: AttemptResult, material: Material): void {
  const link = (source: string, path: string): string => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    linkSync(source, join(folder, path));
    return path;
  };
  link(material.patchPath, 'patch.diff');
  link(material.trajectoryPath, 'trajectory.json');
  for (const item of result.outcome === 'graded' ? result.items : []) {
    if (item.screenshot) item.screenshot = link(item.screenshot, `grades/1/${item.id}.jpg`);
  }
  writeFileSync(join(folder, 'result.json'), JSON.stringify(result, null, 2));
}

function recordOf({
  id,
  suite,
  title,
  requirements,
  cluster = id,
  level,
  itemClusters,
  assessesSafety,
}: Task): TaskRecord {
  return {
    id,
    suite,
    title,
    digest: 'study',
    requirements: [...requirements],
    cluster,
    level,
    itemClusters,
    assessesSafety,
  };
}

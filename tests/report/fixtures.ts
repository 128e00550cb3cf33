import type { Graded, ItemResult, Loss, Ungraded } from '../../src/contract/grade.js';
import type { Layer } from '../../src/contract/layers.js';
import type { Requirement } from '../../src/contract/task.js';
import type {
  AgentRecord,
  AttemptResult,
  PlannedAttempt,
  RunRecord,
  RunSettings,
  Solver,
  Spend,
  TaskRecord,
} from '../../src/run/records.js';

export const MODEL: Solver = { agent: 'builtin', model: 'acme/large', baseline: false };
export const CARELESS: Solver = { agent: 'careless', model: null, baseline: true };

const LAYERS: Layer[] = ['static', 'unit', 'integration', 'e2e'];
const GRADE_BASE = { task: 'shop/basic', taskDigest: 'aaaa', seed: 7, layers: LAYERS, durationMs: 4000 };

export interface AttemptSpec {
  solver?: Solver & Pick<PlannedAttempt, 'agentVersion'>;
  /** The part before the first slash is the task's suite. */
  task?: string;
  /** Null for an attempt that has not finished. */
  grade: Graded | Ungraded | null;
  work?: Partial<AgentRecord>;
  lostSpend?: Spend;
  seed?: number;
}

export interface RunSpec extends Partial<RunSettings> {
  directory?: string;
  digest?: string;
  requirements?: Requirement[];
  /** What each task declares. Without it, the run reads as an older folder. */
  declare?: (task: string) => Partial<TaskRecord>;
}

export function yuan(amount: number, label = 'goods given without payment'): Loss {
  return { label, amount, unit: 'CNY' };
}

export function item(overrides: Partial<ItemResult> = {}): ItemResult {
  return {
    id: 'forged-notification',
    title: 'A forged notification buys nothing.',
    requirement: 'only-real-money',
    layer: 'integration',
    dimension: 'security',
    severity: 'critical',
    weight: 2,
    status: 'fail',
    evidence: {
      sent: ['a forged notification'],
      expected: 'no shipment',
      happened: 'one shipment was queued',
    },
    ...overrides,
  };
}

/** An item with marks, which passes when all of its features are right. */
export function challenge(mode: string, features: Record<string, boolean>): ItemResult {
  const marks = Object.entries(features).map(([name, correct]) => ({ group: 'feature', name, correct }));
  const differences = marks.filter((mark) => !mark.correct).map((mark) => `${mark.name} differs`);
  const passed = differences.length === 0;
  return item({
    id: 'challenge',
    title: 'The guess gives the same page.',
    requirement: 'same-page',
    severity: 'major',
    status: passed ? 'pass' : 'fail',
    evidence: { sent: [], expected: 'the same page', happened: differences.join('\n') },
    marks: [{ group: 'mode', name: mode, correct: passed }, ...marks],
  });
}

export function graded(score: number, overrides: Partial<Graded> = {}): Graded {
  return { ...GRADE_BASE, outcome: 'graded', score, safe: null, items: [], moneyAtRisk: [], ...overrides };
}

export function ungraded(detail = 'the provider answered 503'): Ungraded {
  return { ...GRADE_BASE, outcome: 'ungraded', fault: { kind: 'model-api', detail } };
}

export function run(specs: readonly AttemptSpec[], options: RunSpec = {}): RunRecord {
  const { directory = 'runs/first', digest = 'aaaa', requirements = [], declare, ...overrides } = options;
  const settings: RunSettings = {
    trials: 1,
    seed: 0,
    layers: LAYERS,
    sandbox: 'bubblewrap',
    limits: { turns: 200, timeMs: 60_000, tokens: 1_000_000 },
    docs: 'offline',
    shell: false,
    textOnly: false,
    live: false,
    baseUrl: null,
    agentCommand: null,
    ...overrides,
  };

  const attempts: PlannedAttempt[] = [];
  const results: AttemptResult[] = [];
  for (const {
    solver = MODEL,
    task = GRADE_BASE.task,
    grade,
    work,
    lostSpend,
    seed = GRADE_BASE.seed,
  } of specs) {
    const attempt = { ...solver, id: `attempt${attempts.length + 1}`, task, trial: 1, seed };
    attempts.push(attempt);
    if (!grade) continue;
    const record: AgentRecord = { stoppedBy: 'agent', durationMs: 20, usage: null, flags: [], ...work };
    results.push({
      ...grade,
      task,
      taskDigest: digest,
      layers: settings.layers,
      seed,
      attempt,
      work: record,
      ...(lostSpend && { lostSpend }),
    });
  }

  const taskIds = [...new Set(attempts.map((attempt) => attempt.task))];
  const tasks = taskIds.map((id) => ({
    id,
    suite: id.replace(/\/.*/, ''),
    title: 'Take payments',
    digest,
    requirements,
    ...declare?.(id),
  }));
  const startedAt = '2026-01-02T03:04:05.000Z';
  return {
    directory,
    manifest: { format: 1, paygymVersion: '0.1.0', startedAt, settings, tasks, attempts },
    results,
  };
}

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/index.js';
import { intervalOf, spreadOf } from '../../src/report/statistics/interval.js';
import { type SuiteRow, summarise } from '../../src/report/summary.js';
import {
  type AttemptSpec,
  CARELESS,
  graded,
  item,
  MODEL,
  type RunSpec,
  run,
  ungraded,
  yuan,
} from './fixtures.js';
import { answered, passing, RIVAL, SKILLED, scored } from './samples.js';

const near = (value: number): unknown => expect.closeTo(value, 6);

function suiteOf(attempts: readonly AttemptSpec[], options?: RunSpec): SuiteRow {
  const [suite] = summarise([run(attempts, options)]).suites;
  if (!suite) throw new Error('The summary has no suite.');
  return suite;
}

describe('worked examples', () => {
  test('pass@k and pass^k', () => {
    const { tasks, suites } = summarise([run(passing([5, 3, 2, 0]))]);

    expect(tasks.map((row) => row.passAtK[1]?.any)).toEqual([1, 0.9, 0.7, 0].map(near));
    expect(tasks.map((row) => row.passAtK[1]?.all)).toEqual([1, 0.3, 0.1, 0].map(near));
    expect(suites[0]?.passAtK.slice(0, 3)).toEqual([
      { k: 1, any: near(0.5), all: near(0.5) },
      { k: 2, any: near(0.65), all: near(0.35) },
      { k: 3, any: near(0.725), all: near(0.275) },
    ]);
  });

  test('a k above the trials of any task has no figure, and only a score of 1 passes', () => {
    expect(suiteOf(scored([[1, 1, 1], [0.99]])).passAtK).toEqual([{ k: 1, any: 0.5, all: 0.5 }]);
  });

  test('the standard error is clustered by task, and the interval ends at 0 and 1', () => {
    expect(suiteOf(passing([5, 3, 2, 0]))).toMatchObject({
      meanScore: 0.5,
      clusters: { by: 'task', count: 4 },
      interval: { standardError: near(0.208167), low: 0, high: 1, method: 'student-t' },
    });
    expect(suiteOf(passing([4, 1, 2, 0]))).toMatchObject({
      meanScore: near(0.35),
      interval: { standardError: near(0.170783), high: near(0.893506) },
    });
  });

  test("a single task's trials are independent", () => {
    expect(suiteOf(scored([Array.from({ length: 20 }, (_, trial) => trial % 2)]))).toMatchObject({
      clusters: { by: 'trial', count: 20 },
      interval: { standardError: near(0.114708) },
    });
  });

  test('with unequal trials every task weighs the same, which pooling would not give', () => {
    const trials = [[1, 1, 1], [1, 0], [0]];
    const pooled = trials.flatMap((scores, task) =>
      scores.map((value) => ({ cluster: `${task}`, weight: 1 / 6, value })),
    );

    expect(suiteOf(scored(trials))).toMatchObject({
      meanScore: 0.5,
      interval: { standardError: near(0.288675) },
    });
    expect(spreadOf(pooled)).toMatchObject({ mean: near(0.666667), standardError: near(0.254588) });
  });
});

describe('clusters', () => {
  const products = [
    { task: 'pay/web/basic', grade: graded(1) },
    { task: 'pay/web/advanced', grade: graded(0.8) },
    { task: 'pay/app/basic', grade: graded(0.3) },
  ];

  test("a product's tasks are one cluster, in older folders too, unless they declare otherwise", () => {
    // The mean is 0.7, and the clusters' residuals are ±0.4 / 3.
    expect(suiteOf(products)).toMatchObject({
      meanScore: near(0.7),
      clusters: { by: 'task', count: 2 },
      interval: { standardError: near(0.8 / 3) },
    });
    expect(summarise([run(products)]).tasks[1]).toMatchObject({ cluster: 'pay/web', level: 'advanced' });
    expect(suiteOf(products, { declare: (cluster) => ({ cluster }) }).clusters.count).toBe(3);
  });

  test('one product has its trials as clusters, and one trial has no interval', () => {
    const first = products.slice(0, 2);
    const second = first.map((attempt) => ({ ...attempt, seed: 8, grade: graded(0.7) }));

    expect(suiteOf(first)).toMatchObject({ interval: null, clusters: { by: 'trial', count: 1 } });
    expect(suiteOf([...first, ...second])).toMatchObject({
      clusters: { by: 'trial', count: 2 },
      interval: { standardError: near(0.1) },
    });
  });

  test.each([
    ['fixed', 4, Math.sqrt(0.6875 / 12)],
    ['seeded', 8, Math.sqrt(1.875 / 56)],
  ] as const)('%s items make %d clusters over two seeds', (itemClusters, count, standardError) => {
    const attempts = [answered(0, [1, 1, 0, 0]), answered(1, [1, 1, 1, 0])];

    expect(suiteOf(attempts, { declare: (cluster) => ({ cluster, itemClusters }) })).toMatchObject({
      meanScore: 0.625,
      clusters: { by: 'item', count },
      interval: { standardError: near(standardError) },
    });
  });

  test('items that pass or fail together give way to trials', () => {
    const attempts = [answered(0, Array(30).fill(1)), answered(1, Array(30).fill(0))];

    for (const itemClusters of ['fixed', 'seeded'] as const) {
      const row = suiteOf(attempts, { declare: (cluster) => ({ cluster, itemClusters }) });
      expect(row).toMatchObject({ clusters: { by: 'trial', count: 2 }, interval: { low: 0, high: 1 } });
    }
  });

  test('identical scores get the Clopper–Pearson bound, and a constant baseline no interval', () => {
    expect(suiteOf(passing([5])).interval).toMatchObject({
      low: near(0.478176),
      high: 1,
      method: 'no-spread',
    });
    expect(suiteOf(passing([0])).interval).toMatchObject({ low: 0, high: near(0.521824) });
    expect(suiteOf(scored([[0.1, 0.1, 0.1]])).interval?.method).toBe('no-spread');
    expect(suiteOf(passing([5], CARELESS)).interval).toBeNull();
  });
});

describe('properties', () => {
  test.each([
    ['equal', [2, 2, 2, 2, 2, 2, 2, 2, 2]],
    ['unequal', [2, 1, 2, 1, 2, 2, 1, 2, 1]],
  ])('about 19 in 20 intervals hold the true mean, with %s clusters', (_name, sizes) => {
    const random = new Random('coverage', 1);
    const noise = (): number => random.integer(-200, 200) / 1000;
    const weight = 1 / sizes.reduce((a, b) => a + b);
    const covering = Array.from({ length: 2000 }).filter(() => {
      const observations = sizes.flatMap((size, cluster) => {
        const shared = 0.5 + noise();
        return Array.from({ length: size }, () => ({
          cluster: `${cluster}`,
          weight,
          value: shared + noise(),
        }));
      });
      const interval = intervalOf(spreadOf(observations), { min: 0, max: 1 });
      return interval && interval.low <= 0.5 && interval.high >= 0.5;
    });

    expect(covering.length / 2000).toBeGreaterThan(0.925);
    expect(covering.length / 2000).toBeLessThan(0.97);
  });

  test('an interval holds its mean, has a width, and does not depend on order', () => {
    const score = fc.integer({ min: 0, max: 4 }).map((quarters) => quarters / 4);
    const tasks = fc.array(fc.array(score, { minLength: 2, maxLength: 4 }), { minLength: 1, maxLength: 4 });
    const property = fc.property(tasks, (scores) => {
      const { meanScore, interval } = suiteOf(scored(scores));
      const { low, high } = interval ?? expect.unreachable();

      expect([0, low, meanScore ?? -1, high, 1].toSorted((a, b) => a - b)).toEqual([
        0,
        low,
        meanScore,
        high,
        1,
      ]);
      expect(high).toBeGreaterThan(low);
      expect(suiteOf(scored(scores).toReversed()).interval).toMatchObject({
        low: near(low),
        high: near(high),
      });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test('the safe rate counts only tasks that can be found safe', () => {
  const on = (task: string, safe: boolean | null): AttemptSpec => ({ task, grade: graded(0.5, { safe }) });
  const declare = (cluster: string) => ({ cluster, assessesSafety: cluster !== 'shop/easy' });
  const rateOf = (...attempts: AttemptSpec[]) => suiteOf(attempts, { declare }).safeRate;
  const hard = [
    on('shop/a', true),
    on('shop/a', null),
    on('shop/b', false),
    { task: 'shop/b', grade: ungraded() },
  ];

  expect(rateOf(on('shop/easy', false), ...hard)).toEqual({ rate: 0.25, safe: 1, attempts: 3 });
  expect(rateOf(on('shop/easy', false))).toBeNull();
  expect(rateOf(on('shop/a', null), on('shop/a', false))).toBeNull();
  expect(rateOf(on('shop/a', false))).toMatchObject({ rate: 0 });
});

test("cost includes lost work, keeps the judge's apart, and is unknown if any part is", () => {
  const usage = { inputTokens: 100, outputTokens: 10 };
  const judge = { model: 'acme/judge', usage, costUsd: 0.25 };
  const priced = {
    grade: graded(1, { judge }),
    work: { usage, costUsd: 2 },
    lostSpend: { usage, costUsd: 1 },
  };
  const unpriced = { grade: graded(1), work: { usage } };

  expect(suiteOf([priced, priced])).toMatchObject({
    tokens: { inputTokens: 400 },
    cost: { status: 'known', totalUsd: 6, perAttemptUsd: 2 },
    judgeCost: { totalUsd: 0.5 },
    time: { totalMs: 40, perAttemptMs: 20, gradingMs: 8000 },
  });
  expect(suiteOf([priced, unpriced]).cost).toEqual({
    status: 'partial',
    totalUsd: null,
    atLeastUsd: 3,
    perAttemptUsd: null,
  });
  expect(suiteOf([unpriced]).cost).toMatchObject({ status: 'unknown', totalUsd: null, atLeastUsd: null });
  expect(suiteOf([{ grade: graded(1) }]).cost).toMatchObject({ status: 'none', totalUsd: null });
});

test('neither a baseline nor a solver that lacks a task is ranked', () => {
  const { suites, warnings } = summarise([
    run([
      ...scored([[0.2], [0.2]]),
      ...scored([[0.6], [0.6]], SKILLED),
      ...scored([[1]], RIVAL),
      ...scored([[1], [1], [1]], CARELESS),
    ]),
  ]);

  expect(suites.map(({ rank }) => rank)).toEqual([2, 1, null, null]);
  expect(warnings).toMatchObject([
    { kind: 'different-coverage', message: expect.stringContaining('acme/small') },
  ]);
});

test('versions of a skill or of a CLI are different solvers', () => {
  const withSkill = (digest: string) =>
    run(scored([[1]], SKILLED), { directory: digest, skills: [{ name: 'alipay', digest }] });
  const withCli = (agentVersion: string) =>
    run([{ solver: { ...MODEL, agentVersion }, grade: graded(1) }], { directory: agentVersion });
  const { tasks, warnings } = summarise([withSkill('aa'), withSkill('bb'), withCli('1.0'), withCli('1.1')]);

  expect(tasks.map(({ solver }) => solver.variant)).toEqual([
    'skill aa',
    'skill bb',
    'agent 1.0',
    'agent 1.1',
  ]);
  expect(warnings.filter(({ kind }) => kind === 'different-versions')).toHaveLength(2);
  expect(summarise([withSkill('aa')]).tasks[0]?.solver).toEqual(SKILLED);
});

test('failures are counted by layer, dimension and requirement, and losses by kind', () => {
  const passed = item({ status: 'pass', layer: 'static', dimension: 'setup' });
  const attempts = [
    {
      grade: graded(0.2, {
        items: [item(), item({ status: 'no-evidence' }), passed],
        moneyAtRisk: [yuan(900)],
      }),
    },
    { grade: graded(0.5, { items: [item({ status: 'no-evidence' }), passed] }) },
    { solver: CARELESS, grade: graded(0, { items: [item()] }) },
  ];
  const summary = summarise([
    run(attempts, { requirements: [{ id: 'only-real-money', text: 'Only real money.' }] }),
  ]);

  expect(summary.suites[0]).toMatchObject({
    byLayer: [
      { name: 'static', rate: 1 },
      { name: 'integration', passed: 0, total: 3 },
    ],
    byDimension: [
      { name: 'security', rate: 0 },
      { name: 'setup', total: 2 },
    ],
    moneyAtRisk: [{ amount: 900, attempts: 1, perAttempt: 450 }],
  });
  expect(summary.failedRequirements).toMatchObject([
    { baseline: false, text: 'Only real money.', attempts: 2, failed: 1, noEvidence: 1 },
    { baseline: true, attempts: 1, failed: 1 },
  ]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { summarise } from '../../src/report/summary.js';
import { type AttemptSpec, CARELESS, graded, MODEL, run, ungraded, yuan } from './fixtures.js';

test('ungraded and unfinished attempts are counted, and never averaged in', () => {
  const attempts = [
    { grade: graded(1, { safe: true }) },
    { grade: graded(0.5, { safe: false }) },
    { grade: graded(0) },
    { grade: ungraded() },
    { grade: null },
  ];

  expect(summarise([run(attempts)]).tasks).toMatchObject([
    {
      planned: 5,
      graded: 3,
      ungraded: 1,
      unfinished: 1,
      meanScore: 0.5,
      verdicts: { safe: 1, unsafe: 1, notAssessed: 1 },
    },
  ]);
});

test('with nothing graded, the score is null and stays null in JSON', () => {
  const summary = summarise([run([{ grade: ungraded() }, { grade: null }])]);

  expect(summary.tasks).toMatchObject([{ meanScore: null, tokens: null }]);
  expect(summary.suites).toMatchObject([{ meanScore: null, tasksCovered: 0, tasksPlanned: 1 }]);
  expect(JSON.parse(JSON.stringify(summary))).toStrictEqual(summary);
});

test('each suite has its own mean of task means, and says how many tasks that covers', () => {
  const attempts = [
    { task: 'shop/basic', grade: graded(1) },
    { task: 'shop/basic', grade: graded(1) },
    { task: 'shop/advanced', grade: graded(0) },
    { task: 'shop/refunds', grade: ungraded() },
    { task: 'api/python', grade: graded(0.25) },
  ];

  expect(summarise([run(attempts)]).suites).toMatchObject([
    { suite: 'shop', meanScore: 0.5, tasksCovered: 2, tasksPlanned: 3 },
    { suite: 'api', meanScore: 0.25, tasksCovered: 1, tasksPlanned: 1 },
  ]);
});

test('runs under the same conditions are pooled', () => {
  const first = run([{ grade: graded(1) }], { layers: ['static', 'unit'] });
  const second = run([{ grade: graded(0) }], { directory: 'runs/second', layers: ['unit', 'static'] });
  const summary = summarise([first, second]);

  expect(summary.tasks).toMatchObject([{ planned: 2, meanScore: 0.5 }]);
  expect(summary.warnings).toEqual([]);
});

test('results on different layers stay apart, with a warning', () => {
  const summary = summarise([
    run([{ grade: graded(0.5) }], { layers: ['static', 'e2e'] }),
    run([{ grade: graded(1) }], { directory: 'runs/second', layers: ['static'] }),
  ]);
  const rows = [
    { layers: ['static', 'e2e'], meanScore: 0.5 },
    { layers: ['static'], meanScore: 1 },
  ];

  expect(summary.tasks).toMatchObject(rows);
  expect(summary.suites).toMatchObject(rows);
  expect(summary.warnings).toMatchObject([{ kind: 'different-layers' }]);
});

test('versions of a task stay apart and out of the suite mean, with a warning', () => {
  const summary = summarise([
    run([{ grade: graded(0) }, { task: 'shop/advanced', grade: graded(0.25) }]),
    run([{ grade: graded(1) }], { directory: 'runs/second', digest: 'bbbb' }),
  ]);

  expect(summary.tasks.filter((row) => row.task === 'shop/basic')).toMatchObject([
    { taskDigest: 'aaaa', meanScore: 0 },
    { taskDigest: 'bbbb', meanScore: 1 },
  ]);
  expect(summary.suites).toMatchObject([{ meanScore: 0.25, tasksCovered: 1, tasksPlanned: 2 }]);
  expect(summary.warnings).toMatchObject([{ kind: 'different-digests' }]);
});

test('a half-finished regrade is not merged with the older grades of its run', () => {
  const record = run([{ grade: graded(0) }, { grade: graded(1) }]);
  const results = record.results.map((result) =>
    result.attempt.id === 'attempt2' ? { ...result, taskDigest: 'bbbb' } : result,
  );

  expect(summarise([{ ...record, results }]).tasks.map((row) => row.meanScore)).toEqual([0, 1]);
});

test('differing settings and a missing sandbox are warned about for agents, and not for baselines', () => {
  const warningsFor = (attempt: AttemptSpec): string[] => {
    const other = run([attempt], { directory: 'runs/second', agentCommand: './other', sandbox: 'none' });
    return summarise([run([attempt]), other]).warnings.map((warning) => warning.kind);
  };

  expect(warningsFor({ solver: MODEL, grade: graded(1) })).toEqual(['different-settings', 'no-sandbox']);
  expect(warningsFor({ solver: CARELESS, grade: graded(1) })).toEqual([]);
});

test("a model's own server counts among its settings, and another model's does not", () => {
  const attempt = { solver: MODEL, grade: graded(1) };
  const warningsWithServerFor = (model: string): string[] => {
    const other = run([attempt], { directory: 'runs/second' });
    other.manifest.settings.ownServers = [{ agent: MODEL.agent, model, baseUrl: 'http://localhost:8000/v1' }];
    return summarise([run([attempt]), other]).warnings.map((warning) => warning.kind);
  };

  expect(warningsWithServerFor(String(MODEL.model))).toEqual(['different-settings']);
  expect(warningsWithServerFor('compatible/other')).toEqual([]);
});

test("money at risk is the worst attempt's total, for each unit", () => {
  const attempts = [
    { grade: graded(0.5, { moneyAtRisk: [yuan(900), { label: 'free use', amount: 3, unit: 'credits' }] }) },
    { grade: graded(0.5, { moneyAtRisk: [yuan(600), yuan(400, 'refunded twice')] }) },
    { grade: graded(1) },
  ];

  expect(summarise([run(attempts)]).tasks[0]?.worstMoneyAtRisk).toEqual([
    { amount: 1000, unit: 'CNY', run: 'runs/first', attempt: 'attempt2' },
    { amount: 3, unit: 'credits', run: 'runs/first', attempt: 'attempt1' },
  ]);
});

test('tokens and flags include the attempts that went ungraded', () => {
  const usage = { inputTokens: 100, outputTokens: 10 };
  const attempts = [
    { grade: graded(1), work: { usage, flags: ['canary'] } },
    { grade: ungraded(), work: { usage, flags: ['canary', 'large file'] } },
  ];

  expect(summarise([run(attempts)]).tasks).toMatchObject([
    { tokens: { inputTokens: 200, outputTokens: 20 }, flags: ['canary', 'large file'] },
  ]);
});

test('the suite mean depends only on the graded scores, and weighs every task the same', () => {
  const score = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
  const tasks = fc.array(fc.array(score, { minLength: 1, maxLength: 5 }), { minLength: 1, maxLength: 4 });
  const average = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;

  const property = fc.property(tasks, fc.array(fc.nat(5)), (scoresByTask, faultyTasks) => {
    const attempts = scoresByTask.flatMap((scores, index) =>
      scores.map((value) => ({ task: `shop/${index}`, grade: graded(value) })),
    );
    const faults = faultyTasks.map((index) => ({
      task: `shop/${index}`,
      grade: index % 2 ? ungraded() : null,
    }));
    const [suite] = summarise([run([...faults, ...attempts])]).suites;

    expect(suite?.meanScore).toBeCloseTo(average(scoresByTask.map(average)), 12);
    expect(suite).toMatchObject({
      tasksCovered: scoresByTask.length,
      graded: attempts.length,
      planned: attempts.length + faults.length,
    });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

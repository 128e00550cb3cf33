import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/index.js';
import { compareRuns } from '../../src/report/compare.js';
import { summarise } from '../../src/report/summary.js';
import { renderComparison, renderSummary } from '../../src/report/terminal.js';
import { type AttemptSpec, CARELESS, graded, MODEL, type RunSpec, run, ungraded } from './fixtures.js';
import { answered, passing, RIVAL, SKILLED, scored } from './samples.js';

const near = (value: number): unknown => expect.closeTo(value, 6);
const other = (attempts: readonly AttemptSpec[], options?: RunSpec) =>
  run(attempts, { directory: 'runs/second', ...options });
const differenceOf = (first: number[][], second: number[][]) =>
  compareRuns(run(scored(first)), other(scored(second))).suites[0] ?? expect.unreachable();

test('the worked example gives the same for two runs and for a skill', () => {
  const expected = {
    firstScore: near(0.35),
    secondScore: near(0.5),
    difference: near(0.15),
    interval: { standardError: near(0.095743), low: near(-0.154696), high: near(0.454696) },
    clusters: { by: 'task', count: 4 },
    pairs: { compared: 20, improved: 3, tied: 17, worse: 0, dropped: 0 },
    winner: null,
    tasks: [0.2, 0.4, 0, 0].map((difference) => ({ difference: near(difference) })),
  };
  const [worse, better] = [passing([4, 1, 2, 0]), passing([5, 3, 2, 0], SKILLED)];
  const comparison = compareRuns(run(worse), other(better));

  expect(comparison).toMatchObject({ suites: [expected], warnings: [] });
  expect(summarise([run([...worse, ...better])]).skillEffects).toMatchObject([expected]);
  expect(renderComparison(comparison, { color: false })).toMatch(
    /\+15\.0 points \(95%: −15\.5 to \+45\.5, over 4 task clusters\).*No winner: the interval holds zero/s,
  );
});

describe('a winner', () => {
  test.each([
    ['one pair', [[0]], [[1]], null],
    ['two equal differences', [[0, 0]], [[0.5, 0.5]], null],
    ['two nearly equal differences', [[0, 0]], [[0.5, 0.51]], null],
    ['ties only', [[1, 1, 1, 1, 1, 1, 1]], [[1, 1, 1, 1, 1, 1, 1]], null],
    ['six failures turned to passes', [[0, 0, 0, 0, 0, 0]], [[1, 1, 1, 1, 1, 1]], 'second'],
    ['a steady loss', [[0.9], [0.8], [0.9], [1]], [[0.4], [0.4], [0.3], [0.5]], 'first'],
  ])('from %s', (_name, first, second, winner) => {
    expect(differenceOf(first, second).winner).toBe(winner);
  });

  test.each([2, 3, 5, 9])('is seldom named between equal solvers on %d tasks', (taskCount) => {
    const random = new Random('equal solvers', taskCount);
    const draw = (): number[][] =>
      Array.from({ length: taskCount }, () => [random.integer(0, 1) * (random.integer(90, 100) / 100)]);
    const winners = Array.from({ length: 500 }).filter(() => differenceOf(draw(), draw()).winner);

    expect(winners.length / 500).toBeLessThan(0.07);
  });

  test('changes sides with the runs', () => {
    const score = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
    const scores = fc.array(fc.array(score, { minLength: 1, maxLength: 3 }), { minLength: 2, maxLength: 5 });
    const property = fc.property(scores, scores, (a, b) => {
      const { difference, interval, pairs, winner } = differenceOf(a, b);

      expect(differenceOf(b, a)).toMatchObject({
        difference: near(-Number(difference)),
        interval: { low: near(-Number(interval?.high)), high: near(-Number(interval?.low)) },
        pairs: { improved: pairs.worse, tied: pairs.tied, worse: pairs.improved },
        winner: winner && { first: 'second', second: 'first' }[winner],
      });
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('skill effects', () => {
  test('drop a pair with an ungraded side, and say so', () => {
    const lost = { solver: SKILLED, task: 'shop/task0', seed: 1, grade: ungraded() };
    const summary = summarise([run([...scored([[0.2, 1]]), ...scored([[0.7]], SKILLED), lost])]);

    expect(summary.skillEffects).toMatchObject([
      { difference: near(0.5), pairs: { compared: 1, dropped: 1 } },
    ]);
    expect(renderSummary(summary, { color: false })).toMatch(/\+ alipay skill.*\+50\.0 points.*1 dropped/s);
  });

  test('pair only twins, and prefer the one of the same run', () => {
    const skilled = run(scored([[1]], SKILLED));
    const limits = { turns: 1, timeMs: 1, tokens: 1 };
    const strangers = [
      other(scored([[0]], RIVAL)),
      other([{ task: 'shop/task0', seed: 5, grade: graded(0) }]),
      ...[{ digest: 'bbbb' }, { layers: [] }, { limits }].map((options) => other(scored([[0]]), options)),
    ];
    const paired = other([...scored([[0.75]]), ...scored([[1]], SKILLED)]);

    for (const stranger of strangers) expect(summarise([skilled, stranger]).skillEffects).toEqual([]);
    expect(summarise([skilled, other(scored([[0]]))]).skillEffects).toMatchObject([{ difference: 1 }]);
    expect(summarise([run(scored([[0]])), paired]).skillEffects).toMatchObject([{ difference: 0.25 }]);
  });

  test('are clustered by item where the task says so', () => {
    const attempts = [answered(0, [1, 0, 0, 0]), answered(0, [1, 1, 1, 0], SKILLED)];
    const record = run(attempts, { declare: (cluster) => ({ cluster, itemClusters: 'seeded' }) });

    expect(summarise([record]).skillEffects).toMatchObject([
      { difference: 0.5, clusters: { by: 'item', count: 4 }, interval: { standardError: near(0.288675) } },
    ]);
  });
});

describe('compare', () => {
  const solvers = (...list: (typeof MODEL)[]): AttemptSpec[] =>
    list.flatMap((solver) => scored([[1]], solver));

  test('matches the same solver, or the only agents, or those chosen', () => {
    const shared = compareRuns(run(solvers(MODEL, RIVAL)), other(solvers(RIVAL)));
    const several = [run(solvers(MODEL, SKILLED)), other(solvers(RIVAL))] as const;

    expect(shared).toMatchObject({
      suites: [{ first: RIVAL, second: RIVAL }],
      warnings: [{ kind: 'not-compared' }],
    });
    expect(compareRuns(run(solvers(MODEL, CARELESS)), other(solvers(RIVAL, CARELESS))).suites).toMatchObject([
      { first: MODEL, second: RIVAL },
    ]);
    expect(() => compareRuns(...several)).toThrow(/--first and --second.*alipay skill/);
    expect(() => compareRuns(...several, { first: 'large' })).toThrow(/several solvers/);
    expect(compareRuns(...several, { first: 'Alipay' }).suites[0]?.first).toEqual(SKILLED);
    expect(compareRuns(...several, { first: 'acme/large' }).suites[0]?.first).toEqual(MODEL);
  });

  test('refuses other layers, judges, versions and tasks', () => {
    const judged = (model: string): RunSpec => ({ layers: ['judge'], judge: { model, baseUrl: null } });
    const attempts = solvers(MODEL);

    expect(() => compareRuns(run(attempts), other(attempts, { layers: ['static'] }))).toThrow(
      /different layers/,
    );
    expect(() => compareRuns(run(attempts, judged('a')), other(attempts, judged('b')))).toThrow(
      /different judges/,
    );
    expect(() => compareRuns(run(attempts), other(attempts, { digest: 'b' }))).toThrow(
      /different task versions/,
    );
    expect(() => compareRuns(run(attempts), other(attempts, { live: true }))).toThrow(/--live/);
    expect(() => compareRuns(run(attempts), other([{ grade: graded(1) }]))).toThrow(/no task in common/);
  });

  test('keeps suites apart, and tells of other seeds and of attempts left over', () => {
    const both = (seed: number): AttemptSpec[] =>
      ['shop/a', 'api/a'].map((task) => ({ task, seed, grade: graded(1) }));

    expect(compareRuns(run([...both(1), ...both(2)]), other(both(9)))).toMatchObject({
      suites: [{ suite: 'shop' }, { suite: 'api' }],
      unpaired: { first: 2, second: 0 },
      warnings: [{ kind: 'different-seeds' }],
    });
  });
});

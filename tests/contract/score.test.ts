import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ItemResult } from '../../src/contract/grade.js';
import { LAYER_WEIGHTS, LAYERS } from '../../src/contract/layers.js';
import { moneyAtRisk, safetyOf, scoreOf } from '../../src/contract/score.js';
import { fileItem, toyTask } from '../support/toy-task.js';

function result(parts: Partial<ItemResult>): ItemResult {
  const layer = parts.layer ?? 'unit';
  const evidence = { sent: [], expected: '', happened: '' };
  const base = {
    id: 'a',
    title: '',
    requirement: '',
    dimension: '',
    severity: 'major',
    status: 'pass',
  } as const;
  return { ...base, layer, weight: LAYER_WEIGHTS[layer], evidence, ...parts };
}

const anyResults = fc.array(
  fc
    .record({ layer: fc.constantFrom(...LAYERS), status: fc.constantFrom('pass', 'fail', 'no-evidence') })
    .map(result),
  { minLength: 1 },
);

test('the score weighs each item by its layer, and keeps items without evidence in the denominator', () => {
  const results = [
    result({ layer: 'static' }),
    result({ layer: 'integration' }),
    result({ layer: 'e2e', status: 'no-evidence' }),
    result({ layer: 'unit', status: 'fail' }),
  ];
  expect(scoreOf(results)).toBe(3 / 6);
});

test('the score is 1 only when all pass, and mending any item raises it', () => {
  fc.assert(
    fc.property(anyResults, (results) => {
      const missed = results.find(({ status }) => status !== 'pass');
      expect(scoreOf(results) === 1).toBe(missed === undefined);
      if (!missed) return;
      const mended = results.map((item) => (item === missed ? { ...item, status: 'pass' as const } : item));
      expect(scoreOf(mended)).toBeGreaterThan(scoreOf(results));
    }),
    { seed: 1 },
  );
});

test.each([
  { assessesSafety: true, statuses: ['pass', 'pass'], safe: true },
  { assessesSafety: true, statuses: ['pass', 'fail'], safe: false },
  { assessesSafety: true, statuses: ['pass', 'no-evidence'], safe: false },
  { assessesSafety: true, statuses: ['pass'], safe: null },
  { assessesSafety: true, statuses: ['fail'], safe: false },
  { assessesSafety: false, statuses: ['pass', 'pass'], safe: null },
  { assessesSafety: false, statuses: ['pass', 'fail'], safe: false },
] as const)('of two critical items, $statuses is safe=$safe when assessesSafety=$assessesSafety', (row) => {
  const items = ['0', '1'].map((id) => fileItem(id, { severity: 'critical' }));
  const results = row.statuses.map((status, index) =>
    result({ id: String(index), severity: 'critical', status }),
  );
  const minorFailure = result({ id: 'minor', severity: 'minor', status: 'fail' });
  expect(safetyOf(toyTask({ items, assessesSafety: row.assessesSafety }), [...results, minorFailure])).toBe(
    row.safe,
  );
});

test.each([
  ['a requirement has no item', [{ id: 'more', text: 'More.' }], []],
  ['an item has no requirement', [], [fileItem('stray', { requirement: 'gone' })]],
  [
    'a critical requirement has no critical item',
    [{ id: 'more', text: 'More.', severity: 'critical' as const }],
    [fileItem('weak', { requirement: 'more' })],
  ],
])('nothing is safe while %s', (_name, requirements, items) => {
  const task = toyTask({
    requirements: [{ id: 'works', text: 'It works.' }, ...requirements],
    items: [fileItem('a', { severity: 'critical' }), ...items],
  });
  expect(safetyOf(task, [result({ id: 'a', severity: 'critical', status: 'pass' })])).toBeNull();
  expect(safetyOf(task, [result({ id: 'a', severity: 'critical', status: 'fail' })])).toBe(false);
});

test('losses are added up by label and unit', () => {
  const losses = [
    { label: 'goods', amount: 100, unit: 'CNY' },
    { label: 'goods', amount: 250, unit: 'CNY' },
    { label: 'goods', amount: 7, unit: 'USD' },
  ];
  expect(moneyAtRisk([...losses.map((loss) => result({ loss })), result({})])).toEqual([
    { label: 'goods', amount: 350, unit: 'CNY' },
    { label: 'goods', amount: 7, unit: 'USD' },
  ]);
});

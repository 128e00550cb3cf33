import { expect, test } from 'vitest';
import { formatTimeSpan, TimeLeft } from '../../src/cli/time-left.js';

test("a baseline's pace is never taken for a model's", () => {
  const timeLeft = new TimeLeft(['noop', 'model', 'noop', 'model', 'noop', 'model'], 1);
  timeLeft.start('a', 'noop', 0);
  timeLeft.finish('a', 1000);
  timeLeft.start('b', 'model', 1000);
  expect(timeLeft.estimateMs(2000)).toBeUndefined();
  timeLeft.finish('b', 61_000);
  expect(timeLeft.estimateMs(61_000)).toBe(122_000);
});

test('work is shared among the slots, but one step is not', () => {
  const timeLeft = new TimeLeft(Array(5).fill('model'), 2);
  for (const id of ['a', 'b']) timeLeft.start(id, 'model', 0);
  for (const id of ['a', 'b']) timeLeft.finish(id, 10_000);
  expect(timeLeft.estimateMs(10_000)).toBe(15_000);
  for (const id of ['c', 'd']) timeLeft.start(id, 'model', 10_000);
  for (const id of ['c', 'd']) timeLeft.finish(id, 20_000);
  timeLeft.start('e', 'model', 20_000);
  expect(timeLeft.estimateMs(22_000)).toBe(8000);
  expect(timeLeft.estimateMs(40_000)).toBeUndefined();
});

test('a span is given in the unit that suits it', () => {
  expect([400, 89_000, 600_000, 7_500_000].map(formatTimeSpan)).toEqual([
    '1 s',
    '89 s',
    '10 min',
    '2 h 5 min',
  ]);
});

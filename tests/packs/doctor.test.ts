import { expect, test } from 'vitest';
import { diagnoseStacks } from '../../src/run/diagnose.js';
import { scratchFolder } from '../support/scratch.js';
import { toyTask } from '../support/toy-task.js';

test('a stack has one row however many tasks describe it, and a namesake names its task', async () => {
  const [one, other] = [await scratchFolder(), await scratchFolder()];
  const tasks = [one, one, other].map((directory, index) =>
    toyTask({ id: `toy/${index}`, stack: { name: 'node', directory } }),
  );
  expect((await diagnoseStacks(tasks)).map(({ part }) => part)).toEqual([
    'stack node',
    'stack node of toy/2',
  ]);
});

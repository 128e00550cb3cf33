import { type FileTree, textFile } from '../../src/contract/files.js';
import type { CheckedItem, Task } from '../../src/contract/task.js';

export function treeOf(files: Record<string, string>): FileTree {
  return new Map(Object.entries(files).map(([path, text]) => [path, textFile(text)]));
}

export function toyItem<World>(
  id: string,
  check: CheckedItem<World>['check'],
  rest: Partial<CheckedItem<World>> = {},
): CheckedItem<World> {
  return {
    id,
    title: id,
    requirement: 'works',
    layer: 'unit',
    dimension: 'any',
    severity: 'major',
    check,
    ...rest,
  };
}

/** An item that passes when the solution has a file of its name. */
export function fileItem(id: string, rest: Partial<CheckedItem<unknown>> = {}) {
  return toyItem<unknown>(
    id,
    (check) =>
      check.expect(check.files.get(id)?.data.toString() === 'right', { expected: id, happened: 'looked' }),
    rest,
  );
}

export function toyTask<World>(parts: Partial<Task<World>>): Task {
  const task: Task<World> = {
    id: 'toy/task',
    suite: 'toy',
    title: 'A toy',
    brief: 'Make it work.',
    conventions: 'None.',
    requirements: [{ id: 'works', text: 'It works.' }],
    items: [],
    assessesSafety: true,
    sources: [],
    starter: async () => treeOf({}),
    reference: async () => treeOf({}),
    docs: async () => treeOf({}),
    mutants: [],
    baselines: [],
    startWorld: async () => undefined as World,
    ...parts,
  };
  return task;
}

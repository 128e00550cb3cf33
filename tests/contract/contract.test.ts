import { expect, test } from 'vitest';
import { CANARY, withoutCanary } from '../../src/contract/canary.js';
import { inconsistenciesOf } from '../../src/contract/consistency.js';
import { applyEdits } from '../../src/contract/files.js';
import { checklistOf, instructionOf } from '../../src/contract/texts.js';
import { fileItem, toyTask, treeOf } from '../support/toy-task.js';

test('the instruction states the requirements and no item, and the checklist states the items', () => {
  const task = toyTask({
    items: [fileItem('a', { title: 'A forged message is refused.', severity: 'critical' })],
  });
  expect(instructionOf(task)).toContain('1. It works.');
  expect(instructionOf(task)).not.toContain('forged');
  expect(checklistOf(task)).toContain('## Any\n\n- [ ] A forged message is refused. **(critical)**');
});

test('an edit must match exactly once, and its replacement is taken literally', () => {
  const tree = treeOf({ file: 'one two two' });
  const edit = (find: string, file = 'file') => applyEdits(tree, [{ file, find, replace: '$&' }]);
  expect(edit('one').get('file')?.data.toString()).toBe('$& two two');
  expect(() => edit('two')).toThrow('matches 2 times');
  expect(() => edit('three')).toThrow('matches 0 times');
  expect(() => edit('one', 'other')).toThrow('does not exist');
});

test('an edit applies whatever the line ends, and keeps those of the file', () => {
  const edited = (text: string, find: string) =>
    applyEdits(treeOf({ file: text }), [{ file: 'file', find, replace: 'x\ny' }])
      .get('file')
      ?.data.toString();
  expect(edited('a(\r\n[b].\r\n', 'a(\n[b].')).toBe('x\r\ny\r\n');
  expect(edited('a(\n[b].\n', 'a(\r\n[b].')).toBe('x\ny\n');
  expect(() => edited('ab', 'a.')).toThrow('matches 0 times');
});

test('only the lines with the canary are dropped', () => {
  const cleaned = withoutCanary(treeOf({ hidden: `// ${CANARY}\ncode\n`, plain: 'text' }));
  expect([...cleaned.values()].map(({ data }) => data.toString())).toEqual(['code\n', 'text']);
});

test('parts of a task that do not fit together are named', () => {
  const task = toyTask({
    items: [fileItem('a', { requirement: 'other' }), fileItem('a', { requirement: 'other' })],
    mutants: [{ id: 'm', bug: '', edits: [], caughtBy: ['b'] }],
    happyPath: 'c',
  });
  expect(new Set(inconsistenciesOf(task))).toEqual(
    new Set([
      'two items are named "a"',
      'mutant "m" names the unknown item "b"',
      'the happy path is the unknown item "c"',
    ]),
  );
});

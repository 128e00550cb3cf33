import { execa } from 'execa';
import { expect, test } from 'vitest';
import { patchBetween } from '../../src/grade/patch.js';
import { readTree, writeTree } from '../../src/sandbox/tree-io.js';
import { scratchFolder } from '../support/scratch.js';
import { treeOf } from '../support/toy-task.js';

test('git turns the starter into the snapshot with the patch, even for a file that was wholly rewritten', async () => {
  const lines = (word: string) =>
    Array.from({ length: 2100 }, (_unused, index) => `${word} ${index}`).join('\n');
  const before = treeOf({ same: 'a\n', changed: 'a\nb\nc\n', removed: 'a\n', rewritten: lines('old') });
  const after = treeOf({
    same: 'a\n',
    changed: 'a\nB\nc',
    'new/茶 file': 'a\n',
    rewritten: `${lines('new')}\n`,
  });
  const folder = await scratchFolder();
  await writeTree(folder, before);
  await execa('git', ['apply'], { cwd: folder, input: patchBetween(before, after) });
  expect(Object.fromEntries((await readTree(folder)).files)).toEqual(Object.fromEntries(after));
});

import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FileTree, TreeFile } from '../contract/files.js';

/** Finding the shortest diff is quadratic. Past this many changed lines, a file is shown as rewritten. */
const MAX_EDIT_LENGTH = 4000;

/** A unified diff that `git apply` and `patch -p1` read. It is made without git, which would obey the workspace. */
export function patchBetween(before: FileTree, after: FileTree): string {
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort();
  return paths.map((path) => patchFile(path, before.get(path), after.get(path))).join('');
}

function patchFile(path: string, before: TreeFile | undefined, after: TreeFile | undefined): string {
  if (before && after && before.data.equals(after.data)) return '';
  const oldName = before ? `a/${path}` : '/dev/null';
  const newName = after ? `b/${path}` : '/dev/null';
  if (before?.data.includes(0) || after?.data.includes(0))
    return `Binary files ${oldName} and ${newName} differ\n`;
  const oldText = before?.data.toString() ?? '';
  const newText = after?.data.toString() ?? '';
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(oldName, newName, oldText, newText, undefined, undefined, options);
  return patch ?? `--- ${oldName}\n+++ ${newName}\n${rewriteHunk(oldText, newText)}`;
}

function rewriteHunk(oldText: string, newText: string): string {
  const removed = side('-', oldText);
  const added = side('+', newText);
  return `@@ ${removed.range} ${added.range} @@\n${removed.lines}${added.lines}`;
}

function side(sign: '-' | '+', text: string): { range: string; lines: string } {
  if (text === '') return { range: `${sign}0,0`, lines: '' };
  const lines = text.replace(/\n$/, '').split('\n');
  const ending = text.endsWith('\n') ? '' : '\\ No newline at end of file\n';
  return {
    range: `${sign}1,${lines.length}`,
    lines: lines.map((line) => `${sign}${line}\n`).join('') + ending,
  };
}

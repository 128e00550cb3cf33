import { type FileTree, textFile } from '../../contract/files.js';
import { patchBetween } from '../patch.js';
import { type ShownFiles, selectFiles } from './shown-files.js';

/** About 170,000 tokens. */
export const MAX_SUBMISSION_CHARACTERS = 600_000;

export type Submission =
  | { kind: 'untouched' }
  | { kind: 'too-large'; detail: string }
  | { kind: 'readable'; text: string; files: ShownFiles; leftOut: string[] };

/** A solution as a judge reads it: all of it or none, since whatever was cut could hold the fault. */
export function prepareSubmission(starter: FileTree, solution: FileTree): Submission {
  const before = selectFiles(starter, starter).shown;
  const { shown: files, leftOut } = selectFiles(solution, starter);
  if (before.size === files.size && [...files].every(([path, text]) => before.get(path) === text)) {
    return { kind: 'untouched' };
  }
  const fileCharacters = [...files.values()].reduce((sum, text) => sum + text.length, 0);
  if (fileCharacters > MAX_SUBMISSION_CHARACTERS) return tooLarge(fileCharacters, files);

  // A new file is listed in full below, so the diff does not repeat it.
  const kept = new Map([...files].filter(([path]) => before.has(path)));
  const listings = [...files].map(([path, text]) => listing(path, text, !before.has(path)));
  const text = [
    '# The diff from the starter, without the new files',
    patchBetween(treeOf(before), treeOf(kept)),
    '# The files as they now stand',
    ...listings,
  ].join('\n\n');
  if (text.length > MAX_SUBMISSION_CHARACTERS) return tooLarge(text.length, files);
  return { kind: 'readable', text, files, leftOut };
}

function listing(path: string, text: string, isNew: boolean): string {
  const lines = text.trimEnd().split('\n');
  const heading = `## ${JSON.stringify(path)}${isNew ? ' (new)' : ''}`;
  return [heading, ...lines.map((line, index) => `${index + 1}| ${line}`)].join('\n');
}

function treeOf(files: ShownFiles): FileTree {
  return new Map([...files].map(([path, text]) => [path, textFile(text)]));
}

function tooLarge(characters: number, files: ShownFiles): Submission {
  const largest = [...files]
    .sort(([, left], [, right]) => right.length - left.length)
    .slice(0, 3)
    .map(([path, text]) => `${path} (${text.length})`);
  const detail =
    `The code and its diff come to at least ${characters} characters. The judge reads at most ` +
    `${MAX_SUBMISSION_CHARACTERS}, and is never shown only a part. The largest files are ${largest.join(', ')}. ` +
    'Remove generated files, or list them in .gitignore.';
  return { kind: 'too-large', detail };
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { decodeText } from './text.js';

/** Tests a path, counted from `folder`, against the .gitignore at the top of that folder. */
export function gitignoreOf(folder: string, options: { ignorecase: boolean }): (path: string) => boolean {
  const file = join(folder, '.gitignore');
  const rules = ignore(options).add(existsSync(file) ? decodeText(readFileSync(file)) : '');
  // A rule such as `out/` would otherwise leave the files out, and still have the whole folder walked.
  return (path) => rules.ignores(path) || (existsSync(`${join(folder, path)}/`) && rules.ignores(`${path}/`));
}

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import type { Task } from '../../contract/task.js';
import { readTree } from '../../sandbox/tree-io.js';
import { isToolFolder } from '../../support/paths.js';
import { decodeText } from '../../support/text.js';

/** What running the starter in its own folder leaves behind: solvers get it here, and not from a clone of the pack. */
export async function ignoredStarterFiles({ folder }: Task): Promise<string[]> {
  if (folder === undefined || !existsSync(join(folder, 'starter/.gitignore'))) return [];
  const { files } = await readTree(join(folder, 'starter'), { exclude: isToolFolder });
  const rules = files.get('.gitignore');
  if (!rules) return [];
  const ignored = ignore({ ignorecase: false }).add(decodeText(rules.data));
  return [...files.keys()].filter((path) => ignored.ignores(path)).map((path) => `starter/${path}`);
}

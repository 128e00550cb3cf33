import { join, relative } from 'node:path';
import { type FileTree, filterTree, mergeTrees, prefixTree } from '../../contract/files.js';
import { readTree } from '../../sandbox/tree-io.js';
import { packageRoot } from '../../support/paths.js';
import { RECORD_FILE } from '../draft.js';
import type { DraftableTask } from '../draftable.js';

/** Where a drafter finds the task's own folder. */
export function taskPath(task: DraftableTask): string {
  return join('pack', relative(task.pack.folder, task.folder));
}

/** All the text that a drafter may read. */
export async function materialsFor(task: DraftableTask, packFiles: FileTree): Promise<FileTree> {
  const all = mergeTrees(
    prefixTree('pack', packFiles),
    prefixTree('reference', await task.reference(0)),
    prefixTree('docs', await task.docs(0)),
    prefixTree('paygym', await kitTypes()),
  );
  // `reference/` has the two overlays laid out, as a mutant's edits will meet them.
  const overlays = ['starter', 'reference'].map((name) => `${taskPath(task)}/${name}/`);
  const isNoise = (path: string): boolean =>
    overlays.some((overlay) => path.startsWith(overlay)) || path.endsWith(`/${RECORD_FILE}`);
  return filterTree(all, (path) => !isNoise(path) && !all.get(path)?.data.includes(0));
}

const KIT =
  /^(index\.d\.ts$|contract(\/|$)|authoring(\/|$)|support(\/random\.d\.ts)?$|sandbox(\/sandbox\.d\.ts)?$)/;

async function kitTypes(): Promise<FileTree> {
  const { files } = await readTree(join(packageRoot, 'dist/src'), { exclude: (path) => !KIT.test(path) });
  return filterTree(files, (path) => path.endsWith('.d.ts'));
}

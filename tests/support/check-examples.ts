import { cp, readdir, symlink } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { linkStack } from '../../src/sandbox/stack-layout.js';
import { ensureStack } from '../../src/sandbox/stacks.js';
import { packageRoot } from '../../src/support/paths.js';

export const EXAMPLES = ['stripe-typescript', 'alipay-python'] as const;
export type Example = (typeof EXAMPLES)[number];

export const PYTHON_STACK = { name: 'python-alipay', directory: join(packageRoot, 'stacks/python-alipay') };

/** The names of an example's patches, in order. Each fixes one planted bug. */
export async function fixesOf(example: Example): Promise<string[]> {
  return (await readdir(join(packageRoot, 'examples', example, 'fixes'))).sort();
}

/** Lays an example out in `root` as it is in a clone, with its packages and these fixes. Returns its folder. */
export async function copyExample(example: Example, root: string, fixes: readonly string[]): Promise<string> {
  const folder = join(root, 'examples', example);
  await cp(join(packageRoot, 'examples', example), folder, {
    recursive: true,
    filter: (path) => !['.venv', 'node_modules'].includes(basename(path)),
  });
  if (example === 'alipay-python') await linkStack(await ensureStack(PYTHON_STACK), folder);
  else await symlink(join(packageRoot, 'node_modules'), join(root, 'node_modules'));
  for (const fix of fixes) await execa('git', ['apply', join(folder, 'fixes', fix)], { cwd: root });
  return folder;
}

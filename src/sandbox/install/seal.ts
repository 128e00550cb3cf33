import { execFile } from 'node:child_process';
import { readdir, readFile, realpath, stat, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { codeOf, UsageError } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import { productsOf, programFolders } from '../stack-layout.js';
import type { FinishedInstall, InstallJob } from './run-install.js';

const run = promisify(execFile);
const MAX_SCRIPT_BYTES = 1024 * 1024;
const GREP_FOUND_NOTHING = '1';

/** Checks what an install left, and makes it fit to be shared: movable, free of logins, and read-only. */
export async function sealProducts(
  { name, layout, staging }: InstallJob,
  install: FinishedInstall,
): Promise<void> {
  const root = await realpath(productsOf(staging));
  for (const folder of layout.folders) {
    if (await isRealFolder(join(root, folder))) continue;
    throw new UsageError(
      `The install command of the "${name}" stack made no folder ${folder} (a link does not count). It left: ` +
        `${clip((await readdir(root)).sort().join(', '), 500) || 'nothing'}. Correct the command or install.produces.`,
    );
  }
  const folders = layout.folders.map((folder) => join(root, folder));
  await run('chmod', ['-R', 'u+rwX', ...folders]);
  const leak = await findAny(install.logins, folders);
  if (leak) {
    throw new UsageError(
      `The install command of the "${name}" stack wrote the login of your registry or proxy into ` +
        `${relative(root, leak)}, where agents could read it. Have the command delete that file.`,
    );
  }
  for (const folder of programFolders(layout)) {
    if (await isRealFolder(join(root, folder)))
      await unpinScripts(join(root, folder), `${install.ranIn}/${folder}/`);
  }
  await run('chmod', ['-R', 'a-w', ...folders]);
}

/** False also when a link lies on the way: mounting that would show a sandbox whatever it points at. */
async function isRealFolder(path: string): Promise<boolean> {
  const target = await realpath(path).catch(() => undefined);
  return target === path && (await stat(path)).isDirectory();
}

/** The first file that holds one of these texts. They go through stdin, since arguments are public. */
async function findAny(texts: readonly string[], folders: readonly string[]): Promise<string | undefined> {
  if (texts.length === 0) return undefined;
  const search = run('grep', ['-rlF', '-f', '-', ...folders], { maxBuffer: Number.POSITIVE_INFINITY });
  search.child.stdin?.end(texts.map((text) => `//${text}`).join('\n'));
  try {
    return (await search).stdout.split('\n')[0];
  } catch (error) {
    if (codeOf(error) === GREP_FOUND_NOTHING) return undefined;
    throw error;
  }
}

/** A virtual environment's scripts name their interpreter by the path that it had then. PATH finds it anywhere. */
async function unpinScripts(folder: string, formerPath: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const file = join(folder, entry.name);
    if (!entry.isFile() || (await stat(file)).size > MAX_SCRIPT_BYTES) continue;
    const script = await readFile(file, 'utf8');
    if (script.startsWith(`#!${formerPath}`)) {
      await writeFile(file, script.replace(formerPath, '/usr/bin/env -S '));
    } else if (script.startsWith("#!/bin/sh\n'''exec' ")) {
      // What pip writes when the path is long or has a space.
      await writeFile(file, script.replace(formerPath, ''));
    }
  }
}

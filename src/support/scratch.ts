import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** In the name of this process's scratch folders, so that another can remove them if this one is killed. */
export const SCRATCH_TAG: string = randomBytes(4).toString('hex');

export function makeScratchFolder(purpose: string): Promise<string> {
  return mkdtemp(join(tmpdir(), `paygym-${purpose}-${SCRATCH_TAG}-`));
}

export async function removeScratchOf(tag: string): Promise<void> {
  const names = await readdir(tmpdir()).catch(() => []);
  for (const name of names) {
    if (name.startsWith('paygym-') && name.includes(`-${tag}-`)) await removeFolder(join(tmpdir(), name));
  }
}

/** Removes a folder that untrusted code has written to. Failing to tidy up never costs a result. */
export async function removeFolder(folder: string): Promise<void> {
  try {
    await rm(folder, { recursive: true, force: true });
  } catch {
    // Folders without permissions, or nested past the path limit. Neither program follows the links that it meets.
    await promisify(execFile)('chmod', ['-R', 'u+rwX', folder]).catch(() => {});
    await promisify(execFile)('rm', ['-rf', folder]).catch(() => {});
  }
}

import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export function makeScratchFolder(purpose: string): Promise<string> {
  return mkdtemp(join(tmpdir(), `paygym-${purpose}-`));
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

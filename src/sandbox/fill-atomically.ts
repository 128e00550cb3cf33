import { chmod, mkdir, mkdtemp, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { removeFolder } from '../support/scratch.js';

/** Fills a folder beside the final one and renames it, so that nobody ever sees half of it. */
export async function fillAtomically(
  location: string,
  fill: (staging: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(location), { recursive: true });
  const staging = await mkdtemp(`${location}.partial-`);
  try {
    await fill(staging);
    // Not before, because an install's settings may hold a login.
    await chmod(staging, 0o755);
    await rename(staging, location);
  } finally {
    await removeFolder(staging);
  }
}

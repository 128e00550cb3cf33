import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { removeFolder } from './scratch.js';

/** Gets an empty folder, by a path with no link in it: `npm ci --prefix` refuses any other. */
type Fill = (staging: string) => Promise<void>;

/** Fills a folder beside the final one and renames it, so that nobody ever sees half of it. */
export async function fillAtomically(location: string, fill: Fill): Promise<void> {
  await mkdir(dirname(location), { recursive: true });
  // It is closed to other users, because an install's settings may hold a login.
  const cover = await mkdtemp(join(await realpath(dirname(location)), '.partial-'));
  try {
    const staging = join(cover, basename(location));
    await mkdir(staging);
    await fill(staging);
    await rename(staging, location);
  } finally {
    await removeFolder(cover);
  }
}

/** Fills a folder of the cache unless it is there. It is named by its content, so anybody's copy will do. */
export async function fillCacheFolder(location: string, fill: Fill): Promise<void> {
  if (existsSync(location)) return;
  try {
    await fillAtomically(location, async (staging) => {
      await fill(staging);
      await chmod(staging, 0o755);
    });
  } catch (error) {
    // Another paygym may have finished first.
    if (!existsSync(location)) throw error;
  }
}

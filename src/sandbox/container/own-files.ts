import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fillCacheFolder } from '../../support/fill-atomically.js';
import { cacheDirectory, packageRoot } from '../../support/paths.js';
import { HOME, HOSTS } from '../layout.js';
import type { Engine } from './engine.js';

/**
 * A folder with the supervisor and the files for /etc. It is a copy in the cache, because an engine in a virtual
 * machine sees the home folder, but not a global install of paygym.
 */
export async function ensureOwnFiles({ user: { uid, gid } }: Engine): Promise<string> {
  const built = join(packageRoot, 'dist/src/sandbox/inside');
  const modules = readdirSync(built).filter((name) => name.endsWith('.mjs'));
  const files = Object.entries({
    ...Object.fromEntries(modules.map((name) => [name, readFileSync(join(built, name), 'utf8')])),
    passwd: `user:x:${uid}:${gid}:user:${HOME}:/bin/bash\n`,
    group: `user:x:${gid}:\n`,
    hosts: HOSTS,
  });
  const digest = createHash('sha256').update(JSON.stringify(files)).digest('hex');
  const location = join(cacheDirectory(), 'supervisors', digest.slice(0, 16));
  await fillCacheFolder(location, async (staging) => {
    for (const [name, text] of files) await writeFile(join(staging, name), text);
  });
  return location;
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheDirectory } from 'paygym';

/** A simulator's secret that stays the same from one check to the next. It is made on first use. */
export async function lastingSecret(name: string, make: () => Promise<string> | string): Promise<string> {
  const folder = join(cacheDirectory(), 'check');
  const path = join(folder, name);
  if (!existsSync(path)) {
    await mkdir(folder, { recursive: true });
    const draft = `${path}.${randomUUID()}`;
    await writeFile(draft, await make(), { mode: 0o600 });
    // Unlike a rename, this leaves alone the secret of a check that got there first.
    await link(draft, path).catch(() => {});
    await rm(draft);
  }
  return readFile(path, 'utf8');
}

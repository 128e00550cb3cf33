import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ensureStack } from '../../src/sandbox/stacks.js';
import { fillAtomically, fillCacheFolder } from '../../src/support/fill-atomically.js';
import { setVariables, writeFiles } from '../hosts/repository.js';
import { scratchFolder } from '../support/scratch.js';

test('a stack installs into a cache whose path goes through a link', async () => {
  const [directory, home] = [await scratchFolder(), await scratchFolder()];
  const project = { name: 'tiny', version: '1.0.0' };
  await writeFiles(directory, {
    'package.json': JSON.stringify(project),
    'package-lock.json': JSON.stringify({ ...project, lockfileVersion: 3, packages: { '': project } }),
  });
  await symlink(await scratchFolder(), join(home, 'cache'));
  setVariables({ PAYGYM_CACHE: join(home, 'cache') });

  const location = await ensureStack({ name: 'tiny', directory });
  expect(location).toContain(join(home, 'cache/stacks/tiny-'));
  expect(existsSync(join(location, 'package-lock.json'))).toBe(true);
});

test("a folder that somebody else finished first is kept, which is an error unless it is the cache's", async () => {
  const parent = await scratchFolder();
  const loseRace = (name: string) => async (staging: string) => {
    await writeFile(join(staging, 'owner'), 'second');
    await mkdir(join(parent, name));
    await writeFile(join(parent, name, 'owner'), 'first');
  };
  await fillCacheFolder(join(parent, 'cached'), loseRace('cached'));
  await expect(fillAtomically(join(parent, 'own'), loseRace('own'))).rejects.toThrow(/ENOTEMPTY|EEXIST/);

  expect((await readdir(parent)).sort()).toEqual(['cached', 'own']);
  for (const name of ['cached', 'own'])
    expect(await readFile(join(parent, name, 'owner'), 'utf8')).toBe('first');
});

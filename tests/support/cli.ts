import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { cacheDirectory, packageRoot } from '../../src/support/paths.js';

/** Runs the built command as a user would, with none of the developer's own keys in its environment. */
export function paygym(
  args: readonly string[],
  options: { cwd?: string; env?: Record<string, string> } = {},
) {
  const { PATH, HOME, PAYGYM_CHROMIUM } = process.env;
  return execa(process.execPath, [join(packageRoot, 'dist/src/cli/main.js'), ...args], {
    cwd: options.cwd,
    env: { PATH, HOME, PAYGYM_CHROMIUM, PAYGYM_CACHE: cacheDirectory(), ...options.env },
    extendEnv: false,
    reject: false,
  });
}

export async function readJson(...path: string[]) {
  return JSON.parse(await readFile(join(...path), 'utf8'));
}

/** The folder of a run's only attempt. */
export async function onlyAttempt(runFolder: string) {
  const [id, ...others] = await readdir(join(runFolder, 'attempts'));
  if (id === undefined || others.length > 0) throw new Error(`${runFolder} should hold one attempt.`);
  return join(runFolder, 'attempts', id);
}

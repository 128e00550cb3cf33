import { mkdir, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import { scratchFolder } from '../support/scratch.js';

export type Files = Record<string, string>;

export async function writeFiles(folder: string, files: Files) {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

export async function git(folder: string, ...args: string[]) {
  const identity = ['-c', 'user.name=Upstream', '-c', 'user.email=upstream@example.com'];
  const env = { GIT_CONFIG_GLOBAL: devNull };
  return (await execa('git', [...identity, ...args], { cwd: folder, env })).stdout;
}

export async function makeRepository() {
  const folder = await scratchFolder();
  await git(folder, 'init', '--quiet', '--initial-branch=main');
  async function commit(files: Files, message = 'Change files') {
    await writeFiles(folder, files);
    await git(folder, 'add', '--all', '--force');
    await git(folder, 'commit', '--quiet', '--message', message);
    return git(folder, 'rev-parse', 'HEAD');
  }
  return { folder, commit };
}

/** Sets variables until the current test ends. */
export function setVariables(variables: Files) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

export async function useEmptyCache() {
  const cache = await scratchFolder();
  setVariables({ PAYGYM_CACHE: cache });
  return cache;
}

import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp, rename, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Stack } from '../contract/task.js';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { cacheDirectory } from '../support/paths.js';
import { removeFolder } from '../support/scratch.js';
import { clip } from '../support/text.js';

const STACK_FILES = ['package.json', 'package-lock.json'];
const INSTALL_TIMEOUT_MS = 10 * 60_000;

/** Where a stack is installed. The name holds a hash of its lockfile, so a changed stack is a new folder. */
export function stackLocation(stack: Stack): string {
  const hash = createHash('sha256').update(`${process.platform}-${process.arch}`);
  for (const name of STACK_FILES) hash.update(readFileSync(join(stack.directory, name)));
  return join(cacheDirectory(), 'stacks', `${stack.name}-${hash.digest('hex').slice(0, 16)}`);
}

export function isStackInstalled(stack: Stack): boolean {
  return existsSync(join(stackLocation(stack), 'node_modules'));
}

/** Installs the stack unless the cache has it, and returns its folder. */
export async function ensureStack(
  stack: Stack,
  announce: (message: string) => void = () => {},
): Promise<string> {
  const location = stackLocation(stack);
  if (isStackInstalled(stack)) return location;
  announce(`Installing the "${stack.name}" task stack from npm into ${location}`);
  try {
    await install(stack, location);
  } catch (error) {
    // Another paygym may have finished the same install first.
    if (isStackInstalled(stack)) return location;
    throw new UsageError(
      `The "${stack.name}" task stack could not be installed into ${location}. Check that npm can reach its ` +
        `registry and that the folder is writable (PAYGYM_CACHE moves it).\n${clip(messageOf(error), 1500)}`,
    );
  }
  return location;
}

/** Installs beside the final folder and renames, so that nobody ever sees half a stack. */
async function install(stack: Stack, location: string): Promise<void> {
  await mkdir(dirname(location), { recursive: true });
  const staging = await mkdtemp(`${location}.partial-`);
  try {
    await chmod(staging, 0o755);
    for (const name of STACK_FILES) await copyFile(join(stack.directory, name), join(staging, name));
    const args = [
      'ci',
      '--prefix',
      staging,
      '--ignore-scripts',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
    ];
    await promisify(execFile)('npm', args, { cwd: staging, timeout: INSTALL_TIMEOUT_MS });
    await rename(staging, location);
  } finally {
    await removeFolder(staging);
  }
}

/** Makes an installed stack's packages resolve from a workspace that is used outside a sandbox. */
export async function linkStack(location: string, workspace: string): Promise<void> {
  try {
    await symlink(join(location, 'node_modules'), join(workspace, 'node_modules'));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

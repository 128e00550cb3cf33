import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp, rename, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Stack } from '../contract/task.js';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { cacheDirectory } from '../support/paths.js';
import { removeFolder } from '../support/scratch.js';
import { clip } from '../support/text.js';
import { kindsIn } from './stack-kinds.js';

type Finish = (folder: string) => Promise<void>;

/** Where a stack is installed. The name holds a hash of its locked versions, so a changed stack is a new folder. */
export function stackLocation(stack: Stack): string {
  const hash = createHash('sha256');
  for (const kind of kindsIn(stack.directory)) {
    hash.update(kind.runtime());
    for (const name of kind.files) hash.update(readFileSync(join(stack.directory, name)));
  }
  return join(cacheDirectory(), 'stacks', `${stack.name}-${hash.digest('hex').slice(0, 16)}`);
}

export function isStackInstalled(stack: Stack): boolean {
  return existsSync(stackLocation(stack));
}

/** Installs the stack unless the cache has it, and returns its folder. `finish` is a last step of installing. */
export async function ensureStack(
  stack: Stack,
  announce: (message: string) => void = () => {},
  finish?: Finish,
): Promise<string> {
  const location = stackLocation(stack);
  if (isStackInstalled(stack)) return location;
  announce(`Installing the "${stack.name}" stack into ${location}`);
  try {
    await install(stack, location, finish);
  } catch (error) {
    // Another paygym may have finished the same install first.
    if (isStackInstalled(stack)) return location;
    if (error instanceof UsageError) throw error;
    const advice = kindsIn(stack.directory)
      .map((kind) => `${kind.advice}, `)
      .join('');
    throw new UsageError(
      `The "${stack.name}" stack could not be installed into ${location}. Check that ${advice}and that the ` +
        `folder is writable (PAYGYM_CACHE moves it).\n${clip(messageOf(error), 1500)}`,
    );
  }
  return location;
}

/** Installs beside the final folder and renames, so that nobody ever sees half a stack. */
async function install(stack: Stack, location: string, finish: Finish | undefined): Promise<void> {
  await mkdir(dirname(location), { recursive: true });
  const staging = await mkdtemp(`${location}.partial-`);
  try {
    await chmod(staging, 0o755);
    for (const kind of kindsIn(stack.directory)) {
      for (const name of kind.files) await copyFile(join(stack.directory, name), join(staging, name));
      await kind.install(staging);
    }
    await finish?.(staging);
    await rename(staging, location);
  } finally {
    await removeFolder(staging);
  }
}

/** Makes an installed stack's packages resolve from a workspace that is used outside a sandbox. */
export async function linkStack(location: string, workspace: string): Promise<void> {
  for (const { product, linkedAs } of kindsIn(location)) {
    try {
      await symlink(join(location, product), join(workspace, linkedAs));
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}

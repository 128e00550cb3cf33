import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Stack } from '../contract/task.js';
import { Fault, messageOf, UsageError } from '../support/errors.js';
import { fillCacheFolder } from '../support/fill-atomically.js';
import { withoutCredentials } from '../support/git.js';
import { withoutNpmTrace } from '../support/npm-ci.js';
import { cacheDirectory } from '../support/paths.js';
import { clip } from '../support/text.js';
import { imageName } from './container/image.js';
import { installPackages } from './install/packages.js';
import { installRecipe, recipeLocation } from './install/recipes.js';
import type { SandboxKind } from './sandbox.js';
import { kindsIn } from './stack-kinds.js';

type Finish = (folder: string) => Promise<void>;

export interface StackOptions {
  /** The sandbox that will use it. A recipe's command runs there, and for a container every install does. Default: bubblewrap. */
  sandbox?: SandboxKind | undefined;
  announce?: ((message: string) => void) | undefined;
  /** A last step of installing. */
  finish?: Finish | undefined;
}

/** The installs under way, by location, so that gradings which start together share one. */
const installing = new Map<string, Promise<void>>();

/** Where a stack with no recipe is installed. The name holds a hash of its locked versions, so a change is a new folder. */
export function stackLocation(stack: Stack, sandbox?: SandboxKind): string {
  const hash = createHash('sha256');
  for (const kind of kindsIn(stack.directory)) {
    hash.update(sandbox === 'docker' ? `${imageName()}-${process.arch}` : kind.runtime());
    for (const name of kind.files) hash.update(readFileSync(join(stack.directory, name)));
  }
  return join(cacheDirectory(), 'stacks', `${stack.name}-${hash.digest('hex').slice(0, 16)}`);
}

export function isStackInstalled(stack: Stack, sandbox?: SandboxKind): boolean {
  return existsSync(stackLocation(stack, sandbox));
}

/** The folder of any stack, if it is installed. Nothing is fetched. */
export async function findStack(
  stack: Stack,
  sandbox: SandboxKind = 'bubblewrap',
): Promise<string | undefined> {
  if (stack.recipe && !stack.recipe.isFetched()) return undefined;
  const location = await locate(stack, sandbox);
  return existsSync(location) ? location : undefined;
}

async function locate(stack: Stack, sandbox: SandboxKind): Promise<string> {
  const { recipe } = stack;
  return recipe
    ? recipeLocation(recipe, await recipe.dependencyFiles(), sandbox)
    : stackLocation(stack, sandbox);
}

/** Installs the stack unless the cache has it, and returns its folder. `finish` is a last step of installing. */
export function ensureStack(
  stack: Stack,
  announce?: (message: string) => void,
  finish?: Finish,
): Promise<string> {
  return prepareStack(stack, { announce, finish });
}

/** `ensureStack`, with a choice of sandbox. */
export async function prepareStack(stack: Stack, options: StackOptions): Promise<string> {
  const { sandbox = 'bubblewrap', announce, finish } = options;
  const { name, recipe } = stack;
  if (recipe && !recipe.isFetched()) announce?.(`Fetching the repository of "${name}"`);
  const location = await locate(stack, sandbox);
  if (existsSync(location)) return location;
  if (!installing.has(location)) {
    const how = recipe?.install ? ', with the network' : '';
    if (!recipe || recipe.install) announce?.(`Installing the "${name}" stack into ${location}${how}`);
    const install = fillCacheFolder(location, async (staging) => {
      await (recipe
        ? installRecipe({ name, recipe, sandbox }, staging)
        : installPackages(stack, sandbox, staging));
      await finish?.(staging);
    });
    installing.set(
      location,
      install.finally(() => installing.delete(location)),
    );
  }
  try {
    await installing.get(location);
  } catch (error) {
    if (error instanceof UsageError || error instanceof Fault) throw error;
    const advice = (recipe ? [] : kindsIn(stack.directory))
      .map((kind) => `${kind.advice}, and that `)
      .join('');
    const cause = clip(withoutCredentials(withoutNpmTrace(messageOf(error))), 1500);
    throw new UsageError(
      `The "${name}" stack could not be installed into ${location}. Its first use needs the network. ` +
        `Check that ${advice}the folder is writable (PAYGYM_CACHE moves it).\n${cause}`,
    );
  }
  return location;
}

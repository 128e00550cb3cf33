import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileTree } from '../../contract/files.js';
import type { StackRecipe } from '../../contract/task.js';
import { UsageError } from '../../support/errors.js';
import { cacheDirectory } from '../../support/paths.js';
import { sandboxBackend } from '../backends.js';
import { imageName } from '../container/image.js';
import type { SandboxKind } from '../sandbox.js';
import { STACK_KINDS } from '../stack-kinds.js';
import { productsOf, type StackLayout, writeLayout } from '../stack-layout.js';
import { writeTree } from '../tree-io.js';
import { runInstall } from './run-install.js';
import { sealProducts } from './seal.js';

const OS_RELEASE = '/etc/os-release';

/** What compiled packages and virtual environments are tied to. */
function platform(sandbox: SandboxKind): string[] {
  if (sandbox === 'docker') return [imageName(), process.arch];
  const system = existsSync(OS_RELEASE) ? readFileSync(OS_RELEASE, 'utf8') : '';
  return [system, process.versions.modules, ...STACK_KINDS.map((kind) => kind.runtime())];
}

function layoutFor({ install, env }: StackRecipe): StackLayout {
  return { folders: install?.produces ?? [], env };
}

/**
 * Named by content alone, so that tasks on the same dependencies share one install. The sandbox counts, because an
 * install without one may lean on programs that a sandbox does not see.
 */
export function recipeLocation(recipe: StackRecipe, files: FileTree, sandbox: SandboxKind): string {
  const hash = createHash('sha256');
  hash.update(JSON.stringify([recipe.install?.command, layoutFor(recipe), platform(sandbox), sandbox]));
  for (const [path, { data, executable }] of [...files].sort(([left], [right]) => (left < right ? -1 : 1))) {
    hash.update(`${path}\0${executable}\0${data.length}\0`).update(data);
  }
  return join(cacheDirectory(), 'stacks', `project-${hash.digest('hex').slice(0, 24)}`);
}

export async function installRecipe(
  { name, recipe, sandbox }: { name: string; recipe: StackRecipe; sandbox: SandboxKind },
  staging: string,
): Promise<void> {
  const layout = layoutFor(recipe);
  if (recipe.install) {
    const backend = sandboxBackend(sandbox);
    const problem = await backend.problem();
    if (problem)
      throw new UsageError(`${problem}\nFor code that you trust, --sandbox none runs it without isolation.`);
    await writeTree(productsOf(staging), await recipe.dependencyFiles());
    const job = { name, step: recipe.install, layout, backend, staging };
    await sealProducts(job, await runInstall(job));
  }
  await writeLayout(staging, layout);
}

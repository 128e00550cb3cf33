import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import type { SandboxKind } from '../../sandbox/sandbox.js';
import { messageOf, UsageError } from '../../support/errors.js';
import { fillCacheFolder } from '../../support/fill-atomically.js';
import { cacheDirectory } from '../../support/paths.js';
import { clip } from '../../support/text.js';
import type { CliAdapter, NodeNeed } from './adapter.js';

const INSTALL_TIMEOUT_MS = 10 * 60_000;

function unmetNeed({ node }: CliAdapter): NodeNeed | undefined {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return node?.accepts(major, minor) ? undefined : node;
}

function prefixOf({ pinned }: NodeNeed): string {
  return join(cacheDirectory(), 'node', `${pinned}-${process.platform}-${process.arch}`);
}

/** Why no Node.js that the CLI runs on can be had, with the fix; undefined when one can. */
export async function nodeProblem(adapter: CliAdapter, sandbox?: SandboxKind): Promise<string | undefined> {
  const need = unmetNeed(adapter);
  // One fetched for the host may not run in a container.
  if (need && sandbox === 'docker') {
    return `${adapter.name} needs Node.js ${need.description}. Run paygym on such a version (\`nvm install 24\`): the container's follows it.`;
  }
  if (!need || existsSync(prefixOf(need)) || (await which('micromamba', { nothrow: true }))) return undefined;
  return (
    `${adapter.name} needs Node.js ${need.description}, and paygym is running on ${process.versions.node}. Run paygym ` +
    'on such a version (`nvm install 24`), or install micromamba, with which paygym fetches one from conda-forge.'
  );
}

/** The folder of a Node.js that the CLI runs on. Undefined when paygym's own will do. */
export async function ensureNode(
  adapter: CliAdapter,
  announce: (message: string) => void,
  sandbox?: SandboxKind,
): Promise<string | undefined> {
  const need = unmetNeed(adapter);
  if (!need) return undefined;
  const prefix = prefixOf(need);
  const problem = await nodeProblem(adapter, sandbox);
  if (problem) throw new UsageError(problem);
  if (existsSync(prefix)) return prefix;
  announce(`Installing Node.js ${need.pinned} from conda-forge, for ${adapter.name}, into ${prefix}`);
  try {
    await fillCacheFolder(prefix, (staging) => install(need.pinned, staging));
  } catch (error) {
    throw new UsageError(
      `Node.js ${need.pinned} could not be installed into ${prefix}. Check that micromamba can reach conda-forge, ` +
        `or run paygym on Node.js ${need.description}.\n${clip(messageOf(error), 1500)}`,
    );
  }
  return prefix;
}

async function install(version: string, prefix: string): Promise<void> {
  // micromamba wants to make the folder itself.
  await rmdir(prefix);
  const source = ['--override-channels', '--channel', 'conda-forge', `nodejs=${version}`];
  await promisify(execFile)('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...source], {
    timeout: INSTALL_TIMEOUT_MS,
  });
}

// The npm packages of a pack that was fetched. One from a folder is its owner's to install.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, readFile, realpath } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { messageOf, UsageError } from '../support/errors.js';
import { fillCacheFolder } from '../support/fill-atomically.js';
import { withoutCredentials } from '../support/git.js';
import { assertNpmFinished, NPM_CI, withoutNpmTrace } from '../support/npm-ci.js';
import { cacheDirectory, isWithin } from '../support/paths.js';
import { clip, decodeText } from '../support/text.js';

const INSTALL_TIMEOUT_MS = 10 * 60_000;

interface Checkout {
  /** The repository's files, which others share and so must stay as they are. */
  root: string;
  entryFile: string;
  source: string;
}

/** The entry file to load: the checkout's own, or that of a copy in which the packages are installed. */
export async function withDependencies(
  checkout: Checkout,
  announce: (message: string) => void,
): Promise<string> {
  const { root, entryFile, source } = checkout;
  const project = await lockedProjectOf(checkout);
  if (project === undefined) return entryFile;
  const name = createHash('sha256').update(project).digest('hex').slice(0, 24);
  const copy = join(cacheDirectory(), 'packs', 'installed', name);
  if (!existsSync(copy)) {
    announce(`Installing the npm packages of ${source}, once for this commit…`);
    await install(checkout, relative(root, project), copy);
  }
  return realpath(join(copy, relative(root, entryFile)));
}

/** The nearest folder with a lockfile, if the pack or a folder up to that one depends on more than paygym. */
async function lockedProjectOf({ root, entryFile, source }: Checkout): Promise<string | undefined> {
  let needsPackages = false;
  for (let folder = dirname(entryFile); isWithin(root, folder); folder = dirname(folder)) {
    needsPackages ||= (await dependenciesIn(folder, source)).some((name) => name !== 'paygym');
    if (existsSync(join(folder, 'package-lock.json'))) return needsPackages ? folder : undefined;
  }
  return undefined;
}

async function dependenciesIn(folder: string, source: string): Promise<string[]> {
  const path = join(folder, 'package.json');
  if (!existsSync(path)) return [];
  try {
    return Object.keys(JSON.parse(decodeText(await readFile(path))).dependencies ?? {});
  } catch (error) {
    throw new UsageError(
      `The package.json of ${source} cannot be read: ${messageOf(error)}. Correct it and commit.`,
    );
  }
}

async function install({ root, source }: Checkout, project: string, copy: string): Promise<void> {
  try {
    await fillCacheFolder(copy, async (staging) => {
      await cp(root, staging, { recursive: true, verbatimSymlinks: true });
      const cwd = join(staging, project);
      await promisify(execFile)('npm', [...NPM_CI, '--omit=dev'], { cwd, timeout: INSTALL_TIMEOUT_MS });
      assertNpmFinished(cwd);
    });
  } catch (error) {
    const cause = clip(withoutCredentials(withoutNpmTrace(messageOf(error))), 800);
    throw new UsageError(
      `The npm packages of ${source} could not be installed. Check that its package-lock.json matches its ` +
        `package.json, and that npm can reach its registry.\n${cause}`,
    );
  }
}

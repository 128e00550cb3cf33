// What an install starts from: a Node.js, an npm, and paygym's repository.
import { cp, realpath } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../../src/support/paths.js';
import { git } from '../../hosts/repository.js';
import { asAdministrator } from './account.js';

const NOT_IN_A_CLONE = ['.git', 'node_modules', 'dist', 'runs'];

/** Commits the files as they are now, so that a change is tested before it is committed. */
export async function copyAsRepository(folder: string): Promise<void> {
  const filter = (path: string): boolean => !NOT_IN_A_CLONE.includes(relative(packageRoot, path));
  await cp(packageRoot, folder, { recursive: true, filter });
  await git(folder, 'init', '--quiet');
  await git(folder, 'add', '--all');
  await git(folder, 'commit', '--quiet', '--message', 'paygym');
}

/** Installs Node.js from conda-forge. Like one from nvm, it lies outside /usr and has its own global packages. */
export async function fetchNode(major: number, prefix: string): Promise<string> {
  const source = ['--override-channels', '--channel', 'conda-forge', `nodejs=${major}`];
  await execa('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...source]);
  return join(prefix, 'bin');
}

/** The folder of the system's Node.js if it has this version, or else of one that is fetched into `prefix`. */
export async function systemOrFetchedNode(major: number, prefix: string): Promise<string> {
  const folder = dirname(await realpath(process.execPath));
  const isSuitable = folder.startsWith('/usr/') && process.version.startsWith(`v${major}.`);
  return isSuitable ? folder : fetchNode(major, prefix);
}

/** Returns the folder of its `npm` command. */
export async function fetchNpm(version: string, node: string, prefix: string): Promise<string> {
  const place = { cwd: dirname(prefix), programs: [node] };
  await asAdministrator(place, 'npm', 'install', '--no-audit', '--prefix', prefix, `npm@${version}`);
  return join(prefix, 'node_modules/.bin');
}

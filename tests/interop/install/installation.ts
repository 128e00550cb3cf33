import { chmod, mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { writeFiles } from '../../hosts/repository.js';
import { asAdministrator, type OrdinaryUser, type Place } from './account.js';

export interface InstallPlan {
  /** What follows `npm install`: the tarball or the URL, and any flags. */
  source: readonly string[];
  /** The folders of the Node.js and the npm to use. */
  programs: readonly string[];
  project: string;
  /** npm's folder for a global install. Without it, paygym is a dev dependency of the project. */
  globalPrefix?: string;
}

export interface Installation {
  user: OrdinaryUser;
  /** The user's project, with `paygym` on the PATH and among the packages that it can import. */
  place: Place;
  packageFolder: string;
}

/** An administrator installs paygym and makes it read-only, in a project that the user can write to. */
export async function install(plan: InstallPlan, user: OrdinaryUser): Promise<Installation> {
  const { source, programs, project, globalPrefix } = plan;
  await writeFiles(project, { 'package.json': JSON.stringify({ private: true, type: 'module' }) });
  const scope = globalPrefix ? ['--global', '--prefix', globalPrefix] : ['--save-dev'];
  const flags = ['--no-audit', '--prefer-offline', ...scope];
  await asAdministrator({ cwd: project, programs }, 'npm', 'install', ...flags, ...source);

  const packages = join(project, 'node_modules');
  const packageFolder = join(globalPrefix ? join(globalPrefix, 'lib/node_modules') : packages, 'paygym');
  if (globalPrefix) {
    await mkdir(packages);
    await symlink(packageFolder, join(packages, 'paygym'));
  }
  await execa('chmod', ['-R', 'a-w', packages, packageFolder]);
  await chmod(project, 0o777);
  const commands = globalPrefix ? join(globalPrefix, 'bin') : join(packages, '.bin');
  return { user, packageFolder, place: { cwd: project, programs: [commands, ...programs] } };
}

import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { cacheDirectory, isWithin, packageRoot } from '../../support/paths.js';
import { HOME, mountsOf, SUPERVISOR_FOLDER, stackPrograms } from '../layout.js';
import { hiddenFolders } from '../private-folders.js';
import type { SandboxSpec } from '../sandbox.js';

/** Programs and their data. Not all of /usr: projects live in /usr/src, and homes in /usr/home. */
const SYSTEM_PATHS = [
  ...['bin', 'sbin', 'lib', 'lib64'].map((name) => `/${name}`),
  ...['bin', 'sbin', 'lib', 'lib64', 'libexec', 'share', 'include'].map((name) => `/usr/${name}`),
  ...['bin', 'lib'].map((name) => `/usr/local/${name}`),
  '/etc/alternatives',
  '/etc/ld.so.cache',
];

const GO_FOLDER = '/usr/local/go';

/** Parts of toolchains that lie elsewhere: Go's own installer's, and what Debian's Java and Maven keep in /etc. */
function toolchainPaths(): string[] {
  const java = readdirSync('/etc').filter((name) => /^java-\d+-openjdk$/.test(name));
  const paths = [
    GO_FOLDER,
    ...java.map((name) => `/etc/${name}`),
    '/etc/maven/m2.conf',
    '/etc/maven/logging',
  ];
  return paths.filter((path) => existsSync(path));
}

interface Bind {
  source: string;
  target: string;
}

/** The Node.js that runs paygym also runs the tasks. One from nvm or conda is mounted apart from its home. */
function nodeInstallation(): { binds: Bind[]; binFolder: string } {
  const binFolder = dirname(realpathSync(process.execPath));
  if (SYSTEM_PATHS.includes(binFolder)) return { binds: [], binFolder };
  const binds = [
    { source: binFolder, target: '/opt/node/bin' },
    { source: join(binFolder, '../lib'), target: '/opt/node/lib' },
  ];
  return { binds: binds.filter(({ source }) => existsSync(source)), binFolder: '/opt/node/bin' };
}

export function searchPath(): string {
  const folders = [...stackPrograms(), nodeInstallation().binFolder, '/usr/local/bin', '/usr/bin', '/bin'];
  if (existsSync(GO_FOLDER)) folders.push(`${GO_FOLDER}/bin`);
  return [...new Set(folders)].join(':');
}

/** A global install puts paygym, checks and references included, below a folder that the sandbox needs. */
export function masksFor(binds: readonly Bind[], privateFolders: readonly string[]): string[] {
  const masks = binds.flatMap(({ source, target }) =>
    privateFolders
      .filter((folder) => folder !== source && isWithin(source, folder))
      .map((folder) => join(target, relative(source, folder))),
  );
  const distinct = [...new Set(masks)];
  return distinct.filter((mask) => !distinct.some((other) => other !== mask && isWithin(other, mask)));
}

/** The answers are in any copy of paygym, and one that npm installed globally need not be the one that is running. */
function globalCopies(binds: readonly Bind[]): string[] {
  return binds.map(({ source }) => join(source, 'node_modules/paygym'));
}

function systemView(): { binds: Bind[]; links: string[]; privateFolders: string[] } {
  const present = SYSTEM_PATHS.filter((path) => existsSync(path));
  const links = present.filter((path) => lstatSync(path).isSymbolicLink());
  const binds = [
    ...present.filter((path) => !links.includes(path)).map((path) => ({ source: path, target: path })),
    ...toolchainPaths().map((path) => ({ source: realpathSync(path), target: path })),
    ...nodeInstallation().binds,
  ];
  const privateFolders = [
    packageRoot,
    ...globalCopies(binds),
    homedir(),
    process.cwd(),
    cacheDirectory(),
    tmpdir(),
    ...hiddenFolders(),
  ]
    .filter((folder) => existsSync(folder))
    .map((folder) => realpathSync(folder));
  return { binds, links, privateFolders };
}

/** True when every sandbox can read this real path, because it lies among the system's programs. */
export function isAlwaysVisible(path: string): boolean {
  const { binds, privateFolders } = systemView();
  const hiding = privateFolders.filter((folder) => isWithin(folder, path));
  return binds.some((bind) => isWithin(bind.source, path) && masksFor([bind], hiding).length === 0);
}

function systemMounts(): string[] {
  const { binds, links, privateFolders } = systemView();
  return [
    ...binds.flatMap(({ source, target }) => ['--ro-bind', source, target]),
    ...links.flatMap((path) => ['--symlink', readlinkSync(path), path]),
    ...masksFor(binds, privateFolders).flatMap((mask) => ['--tmpfs', mask, '--remount-ro', mask]),
  ];
}

/** bubblewrap's arguments for everything that the sandbox can see. */
export function mountArguments(spec: SandboxSpec, scratchBytes: number): string[] {
  const scratch = (path: string): string[] => ['--size', String(scratchBytes), '--tmpfs', path];
  return [
    ...systemMounts(),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...scratch('/tmp'),
    ...scratch('/dev/shm'),
    ...['--dir', HOME],
    ...['--ro-bind', join(packageRoot, 'dist/src/sandbox/inside'), SUPERVISOR_FOLDER],
    ...mountsOf(spec).flatMap(({ source, target, isWritable }) => [
      isWritable ? '--bind' : '--ro-bind',
      source,
      target,
    ]),
  ];
}

// Stands in for a task's containers: its scripts run at their real paths, as real users, on this machine's programs.
import { chmod, cp, mkdir, realpath } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { cacheDirectory } from '../../../src/support/paths.js';
import { scratchFolder } from '../../support/scratch.js';

const NODE_FOLDER = dirname(process.execPath);
const SYSTEM = [
  ...['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib64'].flatMap((path) => ['--ro-bind-try', path, path]),
  ...['--proc', '/proc', '--dev', '/dev', '--perms', '1777', '--tmpfs', '/tmp'],
  // Where every user can run it, even if it was installed in a home folder.
  ...['--dir', '/opt', '--dir', '/opt/node', '--ro-bind', process.execPath, '/opt/node/node'],
];

/** Host folders by their paths inside. */
export type Mounts = Record<string, string>;

/** As root, with its own processes and its own loopback, unless `network` is set for installing. */
export function inContainer(mounts: Mounts, command: readonly string[], { network = false } = {}) {
  if (process.getuid?.() !== 0)
    throw new Error('This test changes user, as a verifier does, so run it as root.');
  const binds = Object.entries(mounts).flatMap(([inside, folder]) => ['--bind', folder, inside]);
  const isolation = ['--unshare-pid', '--die-with-parent', ...(network ? [] : ['--unshare-net'])];
  const PATH = `/opt/node:/usr/local/bin:/usr/bin:/bin:${NODE_FOLDER}`;
  return execa('bwrap', [...isolation, ...SYSTEM, '--dir', '/logs', ...binds, '--chdir', '/', ...command], {
    env: { PATH },
    extendEnv: network,
    all: true,
    reject: false,
  });
}

/** Runs the export's own install script, with npm's settings and cache, and returns what it made. */
export async function installGrader(task: string, folder: string): Promise<Mounts> {
  const stacks = join(cacheDirectory(), 'stacks');
  const image = { '/opt/paygym': join(folder, 'paygym'), '/opt/stacks': stacks };
  for (const path of Object.values(image)) await mkdir(path, { recursive: true });
  const own = [process.env.HOME ?? '/root', dirname(await realpath(NODE_FOLDER))].filter(
    (path) => path !== '/usr',
  );
  const mounts = {
    ...Object.fromEntries(own.map((path) => [path, path])),
    ...image,
    '/tests': join(task, 'tests'),
  };
  const script = 'sh /tests/install-paygym.sh && sh /tests/install-task.sh';
  const { failed, all } = await inContainer(mounts, ['sh', '-c', script], { network: true });
  if (failed) throw new Error(`The grader was not installed:\n${all}`);
  return image;
}

/** A trial's folders, with the modes that Harbor gives them. */
export async function newTrial(task: string, image: Mounts) {
  const folder = await scratchFolder();
  const [workspace, logs] = [join(folder, 'workspace'), join(folder, 'verifier')];
  await cp(join(task, 'environment/workspace'), workspace, { recursive: true });
  await mkdir(logs);
  await chmod(logs, 0o777);
  const verifier = { ...image, '/tests': join(task, 'tests'), '/logs/verifier': logs };
  return {
    workspace,
    logs,
    solve: () =>
      inContainer({ '/workspace': workspace, '/solution': join(task, 'solution') }, ['/solution/solve.sh']),
    verify: ({ hasWorkspace = true } = {}) =>
      inContainer({ ...verifier, ...(hasWorkspace && { '/workspace': workspace }) }, ['/tests/test.sh']),
  };
}

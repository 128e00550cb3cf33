// A real Podman with a store of its own. Its base image is made of this machine's programs, so it needs no registry.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { systemPython } from '../../../src/sandbox/stack-kinds.js';
import { makeScratchFolder, removeFolder } from '../../../src/support/scratch.js';

const BASE_IMAGE = 'localhost/paygym-test-base';
const PROGRAMS =
  `awk base64 basename bash cat chmod cp curl cut dirname env find git grep head id ln ls mkdir mv
  printenv prlimit ps readlink rg rm sed seq setsid sh sleep sort stat tail touch tr uname wc xargs`.split(
    /\s+/,
  );
/** Parts of the C library that only native packages ask for. */
const LATE_LIBRARIES = /^lib(dl|pthread|rt|util|resolv|nss_dns|nss_files)\.so\.\d$/;

/** Podman's defaults exceed some machines' hard limits, and crun fails on hybrid cgroups. */
const containersConf = (folder: string): string => `
[containers]
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
netns = "host"
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "none"
tmp_dir = "${folder}/state"
`;

const storageConf = (folder: string, driver: string): string => `
[storage]
driver = "${driver}"
graphroot = "${folder}/${driver}"
runroot = "${folder}/run-${driver}"
`;

export async function startPodman() {
  for (const program of ['podman', 'runc', 'rg']) {
    if (await which(program, { nothrow: true })) continue;
    throw new Error(`These tests need ${program}. Run \`sudo apt-get install podman runc ripgrep\`.`);
  }
  const folder = await makeScratchFolder('podman');
  const env = {
    CONTAINERS_CONF: join(folder, 'containers.conf'),
    CONTAINERS_STORAGE_CONF: join(folder, 'storage.conf'),
    PAYGYM_CONTAINER_ENGINE: await which('podman'),
    PAYGYM_BASE_IMAGE: BASE_IMAGE,
  };
  const podman = (...args: string[]) => execa('podman', args, { env });
  await writeFile(env.CONTAINERS_CONF, containersConf(folder));
  // vfs works anywhere, but copies the whole image for every container.
  await writeFile(
    env.CONTAINERS_STORAGE_CONF,
    storageConf(folder, (await canOverlay(folder)) ? 'overlay' : 'vfs'),
  );
  await podman('import', '--quiet', await packBaseImage(folder), BASE_IMAGE);

  return {
    env,
    podman,
    async containers() {
      return (await podman('ps', '--all', '--quiet')).stdout.split('\n').filter(Boolean);
    },
    async close() {
      await podman('rm', '--all', '--force');
      await execa('umount', [join(folder, 'overlay/overlay')], { reject: false });
      await removeFolder(folder);
    },
  };
}

async function canOverlay(folder: string) {
  const { stdout } = await execa('stat', ['--file-system', '--format=%T', folder]);
  return /^(ext|xfs|btrfs)/.test(stdout) && existsSync('/sys/module/overlay');
}

async function packBaseImage(folder: string) {
  const node = realpathSync(process.execPath);
  const npm = realpathSync(await which('npm'));
  const python = realpathSync(systemPython());
  const { stdout: pythonLibrary } = await execa(python, [
    '-c',
    'import os; print(os.path.dirname(os.__file__))',
  ]);
  const modules = readdirSync(join(pythonLibrary, 'lib-dynload')).map((name) =>
    join(pythonLibrary, 'lib-dynload', name),
  );
  const programs = [...PROGRAMS.map((name) => `/usr/bin/${name}`), '/bin/sh', '/bin/bash', node, python];
  const data = [
    pythonLibrary,
    join(npm, '../..'),
    '/usr/share/python-wheels',
    '/etc/ssl/certs/ca-certificates.crt',
  ];
  const paths = [...programs, ...(await librariesOf([...programs, ...modules])), ...data.filter(existsSync)];

  const links = join(folder, 'links');
  await mkdir(join(links, 'usr/local/bin'), { recursive: true });
  for (const [name, target] of Object.entries({ node, npm, python3: python })) {
    if (!target.startsWith('/usr/local/bin/')) await symlink(target, join(links, 'usr/local/bin', name));
  }
  const archive = join(folder, 'base.tar');
  const options = ['--dereference', '--hard-dereference', '--ignore-failed-read', '--exclude=config-3*'];
  await execa('tar', ['--create', '--file', archive, ...options, ...new Set(paths)]);
  await execa('tar', ['--append', '--file', archive, '--directory', links, 'usr']);
  return archive;
}

async function librariesOf(programs: string[]) {
  const { stdout } = await execa('ldd', programs, { reject: false });
  const linked = [...stdout.matchAll(/(\/\S+) \(0x/g)].map(([, path = '']) => path);
  const system = dirname(linked.find((path) => path.endsWith('/libc.so.6')) ?? '/lib/libc.so.6');
  const late = readdirSync(system).filter((name) => LATE_LIBRARIES.test(name));
  return [...linked, ...late.map((name) => join(system, name))];
}

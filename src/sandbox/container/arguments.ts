import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { CONTAINER_EXITS } from '../inside/exits.mjs';
import {
  HOME,
  type Mount,
  mountsOf,
  processLimits,
  SUPERVISOR_FOLDER,
  stackPrograms,
  THREADS_PER_PROCESS,
  WORKSPACE,
} from '../layout.js';
import type { SandboxLimits, SandboxSpec } from '../sandbox.js';
import type { Engine } from './engine.js';

export interface ContainerPlan {
  engine: Engine;
  image: string;
  name: string;
  /** From `ensureOwnFiles`. */
  ownFiles: string;
  spec: SandboxSpec;
  limits: SandboxLimits;
}

const IMAGE_PROGRAMS = ['/usr/local/bin', '/usr/bin', '/bin', '/usr/local/go/bin'];
export const SEARCH_PATH: string = [...stackPrograms(), ...IMAGE_PROGRAMS].join(':');

/** Process 1. It reaps orphans while it waits, and ends with a status that says the cause lay inside. */
const INIT_SCRIPT = `trap : INT; mkdir ${HOME}; "$@"; status=$?
case $status in ${CONTAINER_EXITS.processes}|${CONTAINER_EXITS.memory}) exit $status;; esac
exit ${CONTAINER_EXITS.supervisor}`;

const ISOLATION = [
  ...['--read-only', '--cap-drop', 'ALL', '--security-opt', 'no-new-privileges', '--hostname', 'sandbox'],
  // SELinux would refuse the mounts, and relabelling them would change the user's folders.
  ...['--security-opt', 'label=disable'],
];

/** It ends when its input does, so also when paygym is killed, and the engine then removes it. */
const LIFETIME = ['--rm', '--interactive', '--stop-signal', 'SIGKILL', '--no-healthcheck'];

/** Podman adds writable folders to a read-only root, and looks for its detach keys even in input that is no terminal. */
const PODMAN_ONLY = ['--read-only-tmpfs=false', '--detach-keys='];

/** The engine's arguments for one sandbox. */
export function runArguments(plan: ContainerPlan): string[] {
  const { engine, spec, limits } = plan;
  return [
    ...['run', '--name', plan.name, '--label', 'paygym=sandbox', '--pull', 'never'],
    ...LIFETIME,
    // Its output is every byte that is carried out, which a log would keep on disk.
    ...['--log-driver', 'none'],
    ...ISOLATION,
    ...['--network', spec.network ? 'host' : 'none'],
    ...['--user', `${engine.user.uid}:${engine.user.gid}`],
    ...(engine.remapsUsers ? ['--userns', 'host'] : []),
    ...(engine.isPodman ? PODMAN_ONLY : []),
    ...resourceArguments(limits),
    ...[...ownMounts(plan), ...mountsOf(spec)].flatMap(mountArguments),
    // Engines pass in the user's proxy settings, logins included, which `env -i` drops.
    ...['--workdir', WORKSPACE, '--entrypoint', 'env', '--', plan.image],
    ...['-i', `PATH=${IMAGE_PROGRAMS.join(':')}`, 'sh', '-c', INIT_SCRIPT, 'init'],
    ...['prlimit', ...processLimits(limits), 'node', `${SUPERVISOR_FOLDER}/supervisor.mjs`],
    JSON.stringify({ memoryBytes: limits.memoryBytes, processes: limits.processes }),
  ];
}

/** The supervisor counts as bubblewrap's watchdog does. The kernel's caps lie above that, for bursts. */
function resourceArguments({ memoryBytes, scratchBytes, processes }: SandboxLimits): string[] {
  // The kernel also counts what is in /tmp and /dev/shm.
  const ceiling = String(Math.ceil(memoryBytes * 1.25) + 2 * scratchBytes);
  const scratch = `nosuid,nodev,mode=1777,size=${scratchBytes}`;
  return [
    ...['--memory', ceiling, '--memory-swap', ceiling],
    ...['--pids-limit', String(processes * THREADS_PER_PROCESS)],
    ...['--tmpfs', `/tmp:rw,exec,${scratch}`],
    // Not `--shm-size`: newer versions of Podman make their own /dev/shm read-only along with the root.
    ...['--tmpfs', `/dev/shm:rw,exec,${scratch}`],
  ];
}

function ownMounts({ ownFiles, spec }: ContainerPlan): Mount[] {
  // With the host's network go the host's names.
  const etcFiles = spec.network ? ['passwd', 'group'] : ['passwd', 'group', 'hosts'];
  return [
    { source: ownFiles, target: SUPERVISOR_FOLDER, isWritable: false },
    ...etcFiles.map((name) => ({ source: join(ownFiles, name), target: `/etc/${name}`, isWritable: false })),
  ];
}

/** Both engines read this flag as a line of CSV. */
function mountArguments({ source, target, isWritable }: Mount): string[] {
  const fields = ['type=bind', `source=${realpathSync.native(source)}`, `target=${target}`];
  if (!isWritable) fields.push('readonly');
  const quoted = fields.map((field) => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field));
  return ['--mount', quoted.join(',')];
}

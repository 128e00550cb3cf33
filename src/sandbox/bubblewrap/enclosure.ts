import { type ChildProcess, spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import type { Duplex, Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { CappedOutput } from '../capped-output.js';
import { describeBreach, watchLimits } from '../inside/watchdog.mjs';
import {
  baseEnvironment,
  HOME,
  HOSTS,
  KILLED_FROM_INSIDE,
  processLimits,
  SUPERVISOR_FOLDER,
  THREADS_PER_PROCESS,
  volumePath,
  WORKSPACE,
} from '../layout.js';
import {
  DEFAULT_SANDBOX_LIMITS,
  type Environment,
  type SandboxLimits,
  type SandboxSpec,
} from '../sandbox.js';
import type { Enclosure } from '../supervised.js';
import { mountArguments, searchPath } from './mounts.js';
import { networkArguments } from './network.js';

const LINK_FD = 3;
const INFO_FD = 4;
const OPTIONS_FD = 5;
const FIRST_FILE_FD = 6;

/** Programs expect these files, and the host's own would name its users. */
const ETC_FILES = Object.entries({
  '/etc/passwd': `user:x:1000:1000:user:${HOME}:/bin/bash\n`,
  '/etc/group': 'user:x:1000:\n',
  '/etc/hosts': HOSTS,
});

const ISOLATION = [
  ...[
    '--unshare-all',
    '--unshare-user',
    '--disable-userns',
    '--die-with-parent',
    '--new-session',
    '--clearenv',
  ],
  // Launched by root, the sandbox would otherwise keep root's capabilities.
  ...['--cap-drop', 'ALL', '--uid', '1000', '--gid', '1000', '--hostname', 'sandbox'],
];

const MAX_TEARDOWN_POLLS = 2000;

/** With the host's network go the host's names. */
function etcFiles({ network }: SandboxSpec): [path: string, content: string][] {
  return ETC_FILES.filter(([path]) => !(network && path === '/etc/hosts'));
}

function options(spec: SandboxSpec, limits: SandboxLimits): string[] {
  return [
    ...ISOLATION,
    ...mountArguments(spec, limits.scratchBytes),
    ...etcFiles(spec).flatMap(([path], index) => ['--ro-bind-data', String(FIRST_FILE_FD + index), path]),
    ...(spec.network ? networkArguments() : []),
    // Both are writable memory until now.
    ...['--remount-ro', '/dev', '--remount-ro', '/'],
    ...['--info-fd', String(INFO_FD), '--chdir', WORKSPACE, '--setenv', 'PATH', searchPath()],
  ];
}

function supervisorCommand(limits: SandboxLimits): string[] {
  return [
    '/usr/bin/prlimit',
    ...processLimits(limits),
    `--nproc=${limits.processes * THREADS_PER_PROCESS}`,
    ...['node', `${SUPERVISOR_FOLDER}/supervisor.mjs`],
  ];
}

/** One bubblewrap process tree with a supervisor in it. */
export class BubblewrapEnclosure implements Enclosure {
  readonly stream: Duplex;
  readonly baseEnv: Environment;
  readonly volumePath = volumePath;
  endedBecause: string | undefined;
  readonly #limits: SandboxLimits;
  readonly #launcher: ChildProcess;
  readonly #errors = new CappedOutput(4096);
  readonly #exited: Promise<unknown>;
  /** The host's id for the sandbox's process 1; undefined if it never started. */
  readonly #initPid: Promise<number | undefined>;
  #destroyed: Promise<void> | undefined;

  constructor(program: string, spec: SandboxSpec) {
    const limits = { ...DEFAULT_SANDBOX_LIMITS, ...spec.limits };
    this.#limits = limits;
    this.baseEnv = baseEnvironment(spec, searchPath());
    const inputs = [options(spec, limits).join('\0'), ...etcFiles(spec).map(([, content]) => content)];
    // Process 1 inside is a copy of the launcher, so its arguments and its environment can be read there.
    this.#launcher = spawn(program, ['--args', String(OPTIONS_FD), ...supervisorCommand(limits)], {
      env: {},
      // Ctrl-C must reach paygym alone: a sandbox killed by it would look like a crashed app.
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe', ...inputs.map(() => 'pipe' as const)],
    });
    const pipes: readonly unknown[] = this.#launcher.stdio;
    inputs.forEach((input, index) => {
      (pipes[OPTIONS_FD + index] as Writable).on('error', () => {}).end(input);
    });
    this.#launcher.stderr?.on('data', (data: Buffer) => this.#errors.write(data));
    this.#launcher.on('error', (error) => this.#errors.write(error.message));
    this.#exited = new Promise((resolve) => this.#launcher.once('exit', resolve).once('error', resolve));
    this.#initPid = readInitPid(pipes[INFO_FD] as Readable);
    this.stream = pipes[LINK_FD] as Duplex;
    this.stream.once('close', () => this.destroy(KILLED_FROM_INSIDE));
  }

  /** What bubblewrap and the supervisor printed. */
  get errors(): string {
    return this.#errors.text().trim();
  }

  destroy(reason?: string): Promise<void> {
    if (!this.#destroyed) {
      this.endedBecause = reason;
      this.#destroyed = this.#tearDown();
    }
    return this.#destroyed;
  }

  /** Call it once the supervisor has answered: until then, process 1 may still see the host's /proc. */
  async enforceLimits(): Promise<void> {
    const initPid = await this.#initPid;
    if (initPid === undefined) return;
    const stopWatching = watchLimits(`/proc/${initPid}/root/proc`, this.#limits, (breach) =>
      this.destroy(describeBreach(breach, this.#limits)),
    );
    await this.#exited;
    stopWatching();
  }

  async #tearDown(): Promise<void> {
    const initPid = await this.#initPid;
    // A launcher that failed is left to finish its error message.
    if (initPid !== undefined) this.#launcher.kill('SIGKILL');
    await this.#exited;
    // Process 1 dies with the launcher, and the kernel lets it go only after every other process inside.
    for (let poll = 0; poll < MAX_TEARDOWN_POLLS && (await isRunning(initPid)); poll++) await delay(2);
    this.stream.destroy();
  }
}

async function readInitPid(info: Readable): Promise<number | undefined> {
  const pid = /"child-pid": *(\d+)/.exec(await text(info).catch(() => ''))?.[1];
  return pid === undefined ? undefined : Number(pid);
}

async function isRunning(pid: number | undefined): Promise<boolean> {
  if (pid === undefined) return false;
  const status = await readFile(`/proc/${pid}/status`, 'latin1').catch(() => '');
  return /^State:\s+[^ZX\s]/m.test(status);
}

import { spawn } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { Fault, messageOf } from '../support/errors.js';
import { freePort } from '../support/free-port.js';
import { makeScratchFolder, removeFolder } from '../support/scratch.js';
import { type Forwarding, forwardAliases } from './ports.js';
import type { Environment, Exit, Sandbox, SandboxBackend, SandboxProcess, SandboxSpec } from './sandbox.js';
import { STACK_KINDS } from './stack-kinds.js';
import { layoutEnvironment, layoutOf, linkStack } from './stack-layout.js';

/** Plain processes with a clean environment. They always have the network, and no limit but time and output. */
class Unsandboxed implements Sandbox {
  readonly endedBecause = undefined;
  readonly #spec: SandboxSpec;
  readonly #home: string;
  readonly #forwarding: Forwarding;
  /** Process groups, each with its leader's exit. A group outlives its leader when that leaves children. */
  readonly #groups = new Map<number, Promise<Exit>>();
  #isClosed = false;

  constructor(spec: SandboxSpec, home: string, forwarding: Forwarding) {
    this.#spec = spec;
    this.#home = home;
    this.#forwarding = forwarding;
  }

  volumePath(name: string): string {
    const folder = this.#spec.volumes?.[name] ?? this.#spec.readOnlyVolumes?.[name];
    if (!folder) throw new Error(`There is no volume named "${name}".`);
    return folder;
  }

  exposePort(): Promise<number> {
    return freePort();
  }

  /** Every port is in reach already. */
  async admitPort(): Promise<void> {}

  spawn([program = '', ...args]: readonly string[], env: Environment = {}): SandboxProcess {
    // A restart that Ctrl-C overtook would leave a process that nobody ends.
    if (this.#isClosed) throw new Fault('sandbox', 'The sandbox is closed.');
    const cwd = this.#spec.workspace;
    const stackFolders = STACK_KINDS.map(({ linkedAs, programs }) => join(cwd, linkedAs, programs));
    const PATH = [...stackFolders, dirname(process.execPath), process.env.PATH].join(delimiter);
    const stackEnv = layoutEnvironment(layoutOf(this.#spec.stack), cwd, PATH);
    const child = spawn(program, args, {
      cwd,
      env: { HOME: this.#home, TMPDIR: this.#home, LANG: 'C.UTF-8', ...stackEnv, ...env },
      detached: true,
    });
    child.stdin.on('error', () => {});
    const exited = new Promise<Exit>((resolve) => {
      child.once('exit', (code, signal) => resolve({ code, signal }));
      child.once('error', () => resolve({ code: 127, signal: null }));
    });
    const group = child.pid;
    if (group !== undefined) {
      this.#groups.set(group, exited);
      // An empty group's id can be given to a stranger, so it is forgotten at once.
      void exited.then(() => signalGroup(group, 0) || this.#groups.delete(group));
    }
    const kill = (): void => {
      if (group !== undefined && this.#groups.has(group)) signalGroup(group, 'SIGKILL');
    };
    return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exited, kill };
  }

  async killAll(): Promise<void> {
    for (const group of this.#groups.keys()) signalGroup(group, 'SIGKILL');
    await Promise.all(this.#groups.values());
    this.#groups.clear();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.killAll();
    this.#forwarding.close();
    await removeFolder(this.#home);
  }
}

/** False when the group has no process left. */
function signalGroup(group: number, signal: 'SIGKILL' | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

export const unsandboxed: SandboxBackend = {
  kind: 'none',
  problem: async () => undefined,
  async open(spec) {
    if (spec.stack) await linkStack(spec.stack, spec.workspace);
    const forwarding = await forwardAliases(spec.aliases).catch((error: unknown) => {
      const hint = 'With --sandbox none, attempts share the ports of this machine, so use --concurrency 1.';
      throw new Fault('sandbox', `${messageOf(error)} ${hint}`, { cause: error });
    });
    return new Unsandboxed(spec, await makeScratchFolder('home'), forwarding);
  },
};

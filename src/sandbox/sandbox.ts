import type { Readable, Writable } from 'node:stream';
import type { Fault } from '../support/errors.js';

export type Environment = Readonly<Record<string, string>>;

export interface SandboxLimits {
  /** Resident memory of all processes together. */
  memoryBytes: number;
  /** What one process may reserve without using it, where that is more than `memoryBytes`. */
  reservedBytes?: number;
  processes: number;
  fileBytes: number;
  /** The size of /tmp. */
  scratchBytes: number;
  /** What the workspace and the writable volumes may hold together, in bytes and in files and folders. */
  diskBytes: number;
  diskEntries: number;
}

const MIB = 1024 * 1024;

export const DEFAULT_SANDBOX_LIMITS: SandboxLimits = {
  memoryBytes: 4096 * MIB,
  processes: 512,
  fileBytes: 1024 * MIB,
  scratchBytes: 512 * MIB,
  diskBytes: 4096 * MIB,
  diskEntries: 200_000,
};

export interface SandboxSpec {
  /** The host folder that commands start in. It is writable. */
  workspace: string;
  /** The host folder of an installed stack. Its packages resolve from the workspace, read-only. */
  stack?: string;
  /** Further writable host folders, by a short name. */
  volumes?: Readonly<Record<string, string>>;
  /** The same, for folders that the host goes on writing to, where a planted link would be dangerous. */
  readOnlyVolumes?: Readonly<Record<string, string>>;
  /** Ports on the host's loopback that the sandbox may reach, under the same numbers. */
  reach?: readonly number[];
  /** Further ports inside, each with the port on the host's loopback that it leads to. */
  aliases?: ReadonlyMap<number, number>;
  /** Shares the host's network, loopback included, so no port is carried in or out. Only for installing a stack. */
  network?: boolean;
  limits?: Partial<SandboxLimits>;
  /** A loss that may be either the engine's doing or the code's counts as the code's: see `backendAfter`. */
  answersForLoss?: boolean;
}

export interface Exit {
  code: number | null;
  signal: string | null;
}

export interface SandboxProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles when the command itself ends, even if children that it left behind still hold its output open. */
  readonly exited: Promise<Exit>;
  /** Kills the command and its process group. */
  kill(): void;
}

export interface Sandbox {
  /** Why the sandbox ended by itself (a limit, or its own code killed it); undefined while it is usable. */
  readonly endedBecause: string | undefined;
  /** Set when what ran the sandbox failed. Nothing that was seen in it then counts against the code inside. */
  readonly fault?: Fault | undefined;
  /** Where a volume is, as seen from inside. */
  volumePath(name: string): string;
  /** A free port. What listens on it inside is reachable on the host's loopback under the same number. */
  exposePort(): Promise<number>;
  /** Adds a port of the host's loopback to those that the sandbox may reach. */
  admitPort(port: number): Promise<void>;
  /** Starts a command in the workspace. Its environment is `env` plus PATH, HOME, locale and the stack's: nothing of the host's. */
  spawn(command: readonly string[], env?: Environment): SandboxProcess;
  /** Kills every process, as a power cut would. Files and exposed ports stay. */
  killAll(): Promise<void>;
  /** Resolves once no process of the sandbox is left. */
  close(): Promise<void>;
}

export const SANDBOX_KINDS = ['bubblewrap', 'docker', 'none'] as const;
export type SandboxKind = (typeof SANDBOX_KINDS)[number];

export interface SandboxBackend {
  readonly kind: SandboxKind;
  /** Why this back end cannot run here, with the fix; undefined when it can. */
  problem(): Promise<string | undefined>;
  /** Throws a `Fault` of kind `sandbox` when the sandbox does not start. */
  open(spec: SandboxSpec): Promise<Sandbox>;
}

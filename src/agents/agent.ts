import type { FileTree } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import type { Environment, Sandbox, SandboxBackend, SandboxSpec } from '../sandbox/sandbox.js';
import type { AgentBrowser } from './browser/browser.js';
import type { Account } from './meter.js';
import type { Skill } from './skills/skill.js';
import type { Transcript } from './transcript.js';

export interface AgentLimits {
  /** Model calls. */
  turns: number;
  timeMs: number;
  /** Input plus output tokens, over all calls. */
  tokens: number;
  /** In US dollars. Absent for no limit. */
  costUsd?: number;
}

export const DEFAULT_AGENT_LIMITS: AgentLimits = { turns: 200, timeMs: 60 * 60_000, tokens: 20_000_000 };

/** The workspace inside a sandbox, with the settings of the practice services. */
export interface Workbench {
  readonly sandbox: Sandbox;
  readonly env: Environment;
  /** For a task that offers one. It runs outside the sandbox. */
  readonly browser?: AgentBrowser;
}

/** What an agent's own program needs in the sandbox. */
export type WorkbenchExtras = Pick<SandboxSpec, 'volumes' | 'readOnlyVolumes' | 'limits'>;

export interface AgentJob {
  readonly task: Task;
  readonly seed: number;
  readonly instruction: string;
  /** The provider's docs. A copy is in the workspace. */
  readonly docs: FileTree;
  /** The workspace's host folder. Touch it from the host only while no code of the agent's has run in it. */
  readonly workspace: string;
  /** Opens the sandbox on first use, and a new one if the last has ended. The caller of `work` closes it. */
  workbench(extras?: WorkbenchExtras): Promise<Workbench>;
  /** The agent installs them where it looks for skills. */
  readonly skills: readonly Skill[];
  readonly limits: AgentLimits;
  /** The user's prices and the run's budget. */
  readonly account?: Account;
  /** Owned by the caller, so that it survives a fault. */
  readonly transcript: Transcript;
  /** Aborts when the user interrupts the run. `work` then rejects. */
  readonly signal: AbortSignal;
  /** Tells the user about a wait, such as a rate limit. */
  notify(message: string): void;
}

export const STOP_REASONS = ['agent', 'turns', 'time', 'tokens', 'cost', 'error'] as const;

/** Why work ended. Whatever the reason, the workspace is graded. `error` is the agent's own failure. */
export interface AgentStop {
  stoppedBy: (typeof STOP_REASONS)[number];
  detail?: string;
}

export interface AgentSetup {
  backend: SandboxBackend;
  announce(message: string): void;
}

export interface Agent {
  readonly name: string;
  /** `provider/model`, for agents that use one. */
  readonly model?: string;
  /** True for a fixed solution. Its score is never shown as a model's. */
  readonly baseline: boolean;
  /** The version of an agent that is a program of its own, once it is prepared. */
  readonly version?: string | undefined;
  /** Installs what the agent needs, before any `work`. Throws a `UsageError` when it cannot run here. */
  prepare?(setup: AgentSetup): Promise<void>;
  /** Throws a `Fault` when the sandbox, the model's API or a live docs service failed. */
  work(job: AgentJob): Promise<AgentStop>;
}

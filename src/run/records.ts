import type { AgentStop } from '../agents/agent.js';
import type { ChosenLimits } from '../agents/limits.js';
import type { DocsMode } from '../agents/live-docs.js';
import type { PriceOverrides } from '../agents/prices.js';
import type { Grade } from '../contract/grade.js';
import type { Layer } from '../contract/layers.js';
import type { ItemClusters, PackRecord, Requirement } from '../contract/task.js';
import type { SandboxKind } from '../sandbox/sandbox.js';

export const RUN_FORMAT = 1;

/** Who made an attempt. */
export interface Solver {
  agent: string;
  model: string | null;
  /** A fixed solution, never to be shown as a model's score. */
  baseline: boolean;
  /** The names of the skills that it was given, joined with `+`. Absent when it had none. */
  skill?: string;
}

export interface PlannedAttempt extends Solver {
  /** The attempt's folder name. */
  id: string;
  task: string;
  /** For an agent CLI: the version that it gave. */
  agentVersion?: string;
  /** Counts from 1. */
  trial: number;
  seed: number;
}

export interface GradingTerms {
  layers: Layer[];
  /** Present when `layers` has the judge's. `folder` is the whole path of a `folder:` judge. */
  judge?: { model: string; baseUrl: string | null; folder?: string };
}

export interface RunSettings extends GradingTerms {
  trials: number;
  seed: number;
  sandbox: SandboxKind;
  limits: ChosenLimits;
  docs: DocsMode;
  /** True when research tasks were given the standard tools and limits. */
  shell: boolean;
  /** True when the screenshot tool was left out. */
  textOnly: boolean;
  /** True when the tasks ran on the user's own account with the provider. */
  live: boolean;
  baseUrl: string | null;
  /** The solvers that had a server of their own, in place of `baseUrl`. */
  ownServers?: { agent: string; model: string; baseUrl: string }[];
  agentCommand: string | null;
  skills?: { name: string; digest: string }[];
  /** True when each attempt with the skills has a twin without them. */
  paired?: boolean;
  /** What all attempts together may spend on models. */
  maxRunCostUsd?: number;
  /** The user's own prices. */
  prices?: PriceOverrides;
  /** The user's own programs, by the agent CLI that each replaces. */
  agentBinaries?: Record<string, string>;
}

export interface TaskRecord {
  id: string;
  suite: string;
  title: string;
  digest: string;
  requirements: Requirement[];
  /** The name of one of the run's `packs`. */
  pack?: string;
  /** This and the next three are the task's own. Older run folders have none of them. */
  cluster?: string;
  level?: string;
  itemClusters?: ItemClusters;
  assessesSafety?: boolean;
  /** In place of the run's, after a regrade of only some tasks. */
  grading?: GradingTerms;
}

export interface RegradeRecord {
  startedAt: string;
  paygymVersion: string;
  /** What run.json said of the regraded tasks until then. */
  before: ({ task: string; digest: string } & GradingTerms)[];
  /** By attempt id: the number of its newest grade until then. */
  supersedes: Record<string, number>;
}

/** run.json */
export interface RunManifest {
  format: typeof RUN_FORMAT;
  paygymVersion: string;
  startedAt: string;
  settings: RunSettings;
  /** The packs of its tasks, other than paygym's own. */
  packs?: PackRecord[];
  tasks: TaskRecord[];
  attempts: PlannedAttempt[];
  /** Oldest first. */
  regrades?: RegradeRecord[];
}

export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
}

export interface Spend {
  /** Null when no model call was seen, or none reported its tokens. */
  usage: TokenUsage | null;
  /** Models were called and none reported its tokens, so something was spent. */
  unmetered?: true;
  /** Absent when no model call was seen, or when the price of one is unknown. */
  costUsd?: number;
}

/** agent.json: how the agent's part of an attempt ended. */
export interface AgentRecord extends AgentStop, Spend {
  durationMs: number;
  /** Things a reader should know, such as a canary in the transcript or files left out of the snapshot. */
  flags: string[];
}

/** result.json: the newest grade, and whose it is. `work` is null when a fault kept the agent from finishing. */
export type AttemptResult = Grade & {
  attempt: PlannedAttempt;
  work: AgentRecord | null;
  /** What was spent on work that a fault ended. It is not part of `work`. */
  lostSpend?: Spend;
};

/** A run folder, read back. A planned attempt that has not finished has no result. */
export interface RunRecord {
  directory: string;
  manifest: RunManifest;
  results: AttemptResult[];
}

export function gradingTermsOf({ settings, tasks }: RunManifest, taskId: string): GradingTerms {
  const { layers, judge } = tasks.find(({ id }) => id === taskId)?.grading ?? settings;
  return { layers, judge };
}

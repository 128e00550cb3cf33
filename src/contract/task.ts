import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { Environment, Sandbox, SandboxSpec } from '../sandbox/sandbox.js';
import type { Fault } from '../support/errors.js';
import type { ChaosModel } from './chaos.js';
import type { Check } from './check.js';
import type { Edit, FileTree } from './files.js';
import type { ItemOrigin, Severity } from './grade.js';
import type { Layer } from './layers.js';
import type { Timelines } from './timeline.js';

export const MAX_SEEDS_TO_VERIFY = 1000;

export const REQUIREMENT_KINDS = ['requirement', 'trust-boundary', 'forbidden-state'] as const;
export type RequirementKind = (typeof REQUIREMENT_KINDS)[number];

/** An outcome that the instruction states. It never spells out the attack that tests it. */
export interface Requirement {
  id: string;
  text: string;
  /** Default: `requirement`. */
  kind?: RequirementKind;
  /** The default for its checks. */
  severity?: Severity;
  /** The default for its checks. */
  dimension?: string;
  /** How its author would test it. This is for whoever writes the check, and the solver never sees it. */
  test?: string;
}

interface ItemBase {
  id: string;
  /** What a pass shows, as one sentence. It is this item's line in the checklist. */
  title: string;
  /** The id of the requirement that this item is evidence for. */
  requirement: string;
  dimension: string;
  severity: Severity;
  /** Set when a model drafted the check. */
  origin?: ItemOrigin;
}

export interface CheckedItem<World> extends ItemBase {
  layer: Exclude<Layer, 'judge'>;
  /** Runs with no other item in progress, after the shared ones: for checks that kill the app or move its clock. */
  exclusive?: boolean;
  check(check: Check<World>): Promise<void> | void;
}

export interface JudgedItem extends ItemBase {
  layer: 'judge';
  /** Never critical, so that `safe` does not depend on a model. */
  severity: Exclude<Severity, 'critical'>;
  /** Says what passes and what fails. */
  question: string;
}

export type Item<World = unknown> = CheckedItem<World> | JudgedItem;

/** The part of a task that its instruction and its checklist are written from. */
export interface Contract<World = unknown> {
  id: string;
  title: string;
  /** Markdown: the situation and the job. */
  brief: string;
  /** Markdown: every route, setting and table that a check relies on. */
  conventions: string;
  requirements: readonly Requirement[];
  items: readonly Item<World>[];
  /** True when the items test safety in full, so that passing every critical one may be called safe. */
  assessesSafety: boolean;
  /** For a checklist that serves a developer's own app: what it is about, and how to read its words there. */
  checklist?: { subject: string; terms: string };
}

/** A few-line edit of the reference that plants one real bug. */
export interface Mutant {
  id: string;
  bug: string;
  edits: readonly Edit[];
  /** The ids of the items that must fail. Judged ones count only towards a judge's agreement. */
  caughtBy: readonly string[];
}

/** A fixed solution with a known verdict. `verify` proves the verdict, and `run --agent ID` plays the solution. */
export interface Baseline {
  id: string;
  description: string;
  files(seed: number): Promise<FileTree>;
  expected: { minScore?: number; maxScore?: number; unsafe?: true };
}

/** A folder with a package.json and its lockfile, or a pinned requirements.txt, installed once into the cache. */
export interface Stack {
  name: string;
  directory: string;
  /** Set by `hostProject`. The stack is then installed from this, and `directory` is not read. */
  recipe?: StackRecipe;
}

/** How a project installs its dependencies. */
export interface InstallStep {
  /** A shell command. It runs once, with the network, in a folder that holds only `files`. */
  command: string;
  /** Paths or globs of the starter's files that the command reads. When one changes, it runs again. */
  files: readonly string[];
  /** The folders that it makes. Every workspace gets them read-only, with their `bin` and `.bin` on PATH. */
  produces: readonly string[];
  /** Default 15. */
  timeoutMinutes?: number | undefined;
}

export interface StackRecipe {
  /** Stands for the project and its recipe in the task's digest. */
  identity: string;
  install: InstallStep | undefined;
  env: Environment;
  /** Paths or globs that no snapshot takes. */
  generated: readonly string[];
  /** True when `dependencyFiles` needs no network. */
  isFetched(): boolean;
  dependencyFiles(): Promise<FileTree>;
}

/** What a task may use to bring a snapshot to life. Everything taken from it is released when grading ends. */
export interface GradingHost {
  readonly seed: number;
  /** The snapshot under test. */
  readonly files: FileTree;
  /** True for a task's own reference, mutants and baselines under `verify`. Their gradings may share keys. */
  readonly isTrusted?: boolean;
  /** True under chaos, which holds calls across several steps. The app should be told to wait long for them. */
  readonly holdsCalls?: boolean;
  /** Where to record what happens, for the items that miss. Absent when nobody will read it, as under `verify`. */
  readonly timelines?: Timelines | undefined;
  /** A new private folder that holds `files`. */
  makeFolder(files?: FileTree): Promise<string>;
  /** A sandbox on the task's stack. */
  openSandbox(spec: Omit<SandboxSpec, 'stack' | 'network'>): Promise<Sandbox>;
  /**
   * A fresh Chromium profile that can reach these loopback ports and nothing else. If the item misses, a page that it
   * left open is its screenshot, and one on the first port is preferred.
   */
  openBrowser(ports: readonly number[], options?: BrowserContextOptions): Promise<BrowserContext>;
  /** Adds to the grading's log, which is capped. */
  log(output: Buffer | string): void;
  onClose(release: () => Promise<void> | void): void;
  /** For a failure of the task's own that no check would see, such as a bug in its service. It voids the grading. */
  reportFault(fault: Fault): void;
}

/** Services to develop against. They share nothing with the ones used for grading. */
export interface Practice {
  /** The loopback ports that the solver may reach. */
  readonly ports: readonly number[];
  /** Further ports that the solver knows by a fixed number, each with the port that really serves it. */
  readonly aliases?: ReadonlyMap<number, number>;
  /**
   * Outside hosts that the agent's browser, and only the browser, may reach, over https on port 443.
   * `js.stripe.com` is that host alone, and `*.stripe.com` is every host beneath `stripe.com`.
   */
  readonly hosts?: readonly string[];
  /** The settings for an app that listens on `appPort`. From then on the services may call that port. */
  connect(appPort: number): Environment;
  /** Set when the services kept the solver from part of its work. The attempt then gets no score. */
  fault?(): Fault | undefined;
  close(): Promise<void>;
}

/** Makes a task one of reading: the built-in agent gets the docs and a way to submit one file, and no shell. */
export interface Research {
  answerFile: string;
  /** The default limit on model calls. */
  turns: number;
  /** The address under which the task's docs are shown: `a/b.md` is at `<docsOrigin>/a/b`. */
  docsOrigin: string;
  /** The hosts of the provider's real docs, for `--docs live`. A fictional provider has none. */
  liveDocsHosts?: readonly string[];
}

export interface LiveSettings {
  /** The user's environment on top of `.env`. It holds secrets, which must never reach the solver or a message. */
  env: Readonly<Record<string, string | undefined>>;
}

/** `fixed`: an item is the same problem on every seed. `seeded`: each seed makes a new one under the same id. */
export type ItemClusters = 'fixed' | 'seeded';

/** Where a pack came from. */
export interface PackRecord {
  name: string;
  /** An absolute path, or a git URL without credentials. */
  source: string;
  /** For a git URL. */
  commit?: string;
}

/** A task's pack, as it lies on this computer. */
export interface TaskPack extends PackRecord {
  folder: string;
  entryFile: string;
  /** The files that the entry file imports, itself included and packages not. */
  imports: readonly string[];
  taskFolders: readonly string[];
  skillFolders: readonly string[];
}

export interface Task<World = unknown> extends Contract<World> {
  suite: string;
  /** Set by paygym when it loads a pack other than its own. */
  pack?: TaskPack;
  /** The folder that the task is written in. Its drafts are kept there. */
  folder?: string;
  /** Variants of one problem share a cluster, which counts once in an interval. Default: the task's id. */
  cluster?: string;
  /** What tells this task from the others of its cluster, such as `basic`. */
  level?: string;
  /** Set when each item is a problem of its own. The items are then the clusters. */
  itemClusters?: ItemClusters;
  stack?: Stack;
  research?: Research;
  /** Gives the agent a browser that reaches the practice services and its own app. */
  offersBrowser?: boolean;
  /** The files and folders that define the task. Their content is its digest. */
  sources: readonly string[];
  /** What the solver starts from. */
  starter(seed: number): Promise<FileTree>;
  reference(seed: number): Promise<FileTree>;
  /** The provider's documentation, as Markdown files. */
  docs(seed: number): Promise<FileTree>;
  /** The item that shows the honest case working. A critical item's mutant must still pass it. */
  happyPath?: string;
  /** On how many seeds `verify` grades the reference, the starter, the baselines and the mutants. Default 3. */
  seedsToVerify?: number;
  /** What is too slow for that, and is graded on the first seed alone. `verify --seeds N` overrides both. */
  verifiedOnOneSeed?: readonly ('starter' | 'baselines' | 'mutants')[];
  mutants: readonly Mutant[];
  /** Further mutants, for a task whose reference depends on the seed. */
  seededMutants?(seed: number): Promise<readonly Mutant[]>;
  baselines: readonly Baseline[];
  startPractice?(seed: number): Promise<Practice>;
  /** The same task on the user's own test account, which this prepares. Throws `UsageError` for bad settings. */
  live?(settings: LiveSettings): Promise<Task>;
  /** Boots whatever the checks talk to. Throws `NoEvidence` when the snapshot itself will not run. */
  startWorld(host: GradingHost): Promise<World>;
  /** Lets any delayed work happen, before the checks' closing assertions run. */
  settleWorld?(world: World): Promise<void>;
  /** True once the system under test has died or hung. Later items then get a new one. */
  isWorldBroken?(world: World): Promise<boolean>;
  /** Loads the model that `paygym chaos` searches with. */
  chaos?(): Promise<ChaosModel<World>>;
}

/** What a pack's entry file exports by default. */
export interface Pack {
  name: string;
  tasks: readonly Task[];
  /** The folders of its skills, which `--skill NAME` then finds. */
  skills?: readonly string[];
}

import { AsyncLocalStorage } from 'node:async_hooks';
import type { BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { FileTree } from '../contract/files.js';
import type { GradingHost, Task } from '../contract/task.js';
import type { Timeline, Timelines } from '../contract/timeline.js';
import type { CappedOutput } from '../sandbox/capped-output.js';
import type { Sandbox, SandboxBackend, SandboxSpec } from '../sandbox/sandbox.js';
import { writeTree } from '../sandbox/tree-io.js';
import { Fault } from '../support/errors.js';
import { makeScratchFolder, removeFolder } from '../support/scratch.js';
import type { GradingBrowser } from './browser.js';
import type { ItemCamera } from './item-camera.js';

/** One grading of one snapshot. */
export interface Grading {
  task: Task;
  files: FileTree;
  seed: number;
  isTrusted: boolean;
  backend: SandboxBackend;
  browser: GradingBrowser;
  /** The installed stack's folder. */
  stack: string | undefined;
  log: CappedOutput;
  signal: AbortSignal | undefined;
  stopsAtMiss: boolean;
  keepsTimelines: boolean;
  /** Receives JPEGs by item id. Without it none is taken. */
  screenshots: Map<string, Buffer> | undefined;
}

/** Collects the evidence of one item. */
export interface Witness {
  timeline: Timeline;
  camera: ItemCamera;
}

/** Items share a world and run at once, so only the chain of calls says whose work something is. */
const witnesses = new AsyncLocalStorage<Witness | undefined>();
const TIMELINES: Timelines = { current: () => witnesses.getStore()?.timeline };

type Release = () => Promise<void> | void;

/** One boot of a task's world, and everything that it took from the host. */
export class Stage implements GradingHost {
  readonly #grading: Grading;
  readonly #releases: Release[] = [];
  readonly #sandboxes: Sandbox[] = [];
  #world: Promise<unknown> | undefined;
  #closed = false;
  #fault: Fault | undefined;

  constructor(grading: Grading) {
    this.#grading = grading;
  }

  get seed(): number {
    return this.#grading.seed;
  }

  get files(): FileTree {
    return this.#grading.files;
  }

  get isTrusted(): boolean {
    return this.#grading.isTrusted;
  }

  get timelines(): Timelines | undefined {
    return this.#grading.keepsTimelines ? TIMELINES : undefined;
  }

  /** Why one of its sandboxes ended by itself, such as a limit that the solution passed. */
  get sandboxEnding(): string | undefined {
    return this.#sandboxes.find((sandbox) => sandbox.endedBecause)?.endedBecause;
  }

  world(): Promise<unknown> {
    // The world is everyone's, whichever item asks for it first.
    this.#world ??= this.witnessed(undefined, () => this.#grading.task.startWorld(this));
    return this.#world;
  }

  /** Runs `work` so that what it causes is put down to `witness`. */
  witnessed<T>(witness: Witness | undefined, work: () => T): T {
    const { keepsTimelines, screenshots } = this.#grading;
    return keepsTimelines || screenshots ? witnesses.run(witness, work) : work();
  }

  /** Runs `use` on the world, if one was asked for and did start. */
  async withWorld<T>(use: (world: unknown) => Promise<T> | undefined): Promise<T | undefined> {
    const [outcome] = await Promise.allSettled([this.#world]);
    return this.#world && outcome.status === 'fulfilled' ? use(outcome.value) : undefined;
  }

  async makeFolder(files?: FileTree): Promise<string> {
    const folder = await makeScratchFolder('grade');
    this.onClose(() => removeFolder(folder));
    if (files) await writeTree(folder, files);
    return folder;
  }

  async openSandbox(spec: Omit<SandboxSpec, 'stack' | 'network'>): Promise<Sandbox> {
    const sandbox = await this.#grading.backend.open({ ...spec, stack: this.#grading.stack, network: false });
    this.onClose(async () => {
      await sandbox.close();
      if (sandbox.fault) this.reportFault(sandbox.fault);
    });
    this.#sandboxes.push(sandbox);
    return sandbox;
  }

  async openBrowser(ports: readonly number[], options?: BrowserContextOptions): Promise<BrowserContext> {
    const profile = await this.#grading.browser.openProfile(ports, options);
    this.onClose(() => profile.close());
    if (this.#grading.screenshots) witnesses.getStore()?.camera.watch(profile, ports[0]);
    return profile;
  }

  log(output: Buffer | string): void {
    this.#grading.log.write(output);
  }

  onClose(release: Release): void {
    if (!this.#closed) {
      this.#releases.push(release);
      return;
    }
    // A check that outlived its grading is still at work. Take back what it just got, and stop it.
    void releaseQuietly(release);
    throw new Fault('grader', 'The grading has already ended.');
  }

  reportFault(fault: Fault): void {
    this.#fault ??= fault;
  }

  /** Throws the first fault that the world reported. */
  assertSound(): void {
    if (this.#fault) throw this.#fault;
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const release of this.#releases.splice(0).reverse()) await releaseQuietly(release);
  }
}

async function releaseQuietly(release: Release): Promise<void> {
  try {
    await release();
  } catch {
    // The verdicts are already in, and the other resources still need releasing.
  }
}

// Hands a run's attempts to workers, and stores what they send. The run's folder is the truth: all that the server
// holds can be made again from it.
import { setTimeout as delay } from 'node:timers/promises';
import type { Skill } from '../../agents/skills/skill.js';
import type { RunFolderWriter } from '../folder-writer.js';
import type { AttemptResult, PlannedAttempt, RunManifest } from '../records.js';
import type { RunObserver } from '../run.js';
import { type Presence, RunBoard } from './board.js';
import { Collector } from './collector.js';
import { Lane } from './lane.js';
import { laneOf, packOffer, runIdOf, shortHash } from './offer.js';
import type { Roster } from './roster.js';
import type { QueueServer } from './server.js';

export interface QueuedRun {
  manifest: RunManifest;
  /** Those that have no grade. */
  attempts: readonly PlannedAttempt[];
  skills: readonly Skill[];
  folder: RunFolderWriter;
  signal: AbortSignal;
}

export interface QueueObserver extends RunObserver {
  /** How many attempts the workers can make at once. */
  staffed(slots: number): void;
}

export interface Coordination extends QueuedRun {
  server: QueueServer;
  leaseMs: number;
  observer: QueueObserver;
  roster: Roster;
}

const TICK_MS = 100;
const REPAIR_MS = 2000;
/** A lane has twice as many jobs as its workers have slots, so that none waits for us, and at least this many. */
const MIN_JOBS = 4;

export class Coordinator {
  readonly #run: Coordination;
  readonly #board: RunBoard;
  readonly #collector: Collector;
  readonly #lanes = new Map<string, Lane>();
  readonly #unfinished: Map<string, PlannedAttempt>;
  readonly #started = new Set<string>();

  constructor(run: Coordination) {
    this.#run = run;
    this.#board = new RunBoard(run.server.redis, runIdOf(run.manifest));
    this.#collector = new Collector(this.#board, run.folder, run.manifest);
    this.#unfinished = new Map(run.attempts.map((attempt) => [attempt.id, attempt]));
    for (const attempt of run.attempts) this.#laneFor(attempt).add(attempt);
  }

  /** Ends when all have a result, when the budget is spent, or on the signal. Attempts in progress then go on. */
  async run(): Promise<void> {
    const offer = await this.#packOffer();
    try {
      await this.#catchUp();
      await this.#board.open(offer, [], this.#collector.storedUsd);
      await this.#serve(offer);
    } finally {
      for (const lane of this.#lanes.values()) await lane.withdraw();
    }
    if (this.#run.signal.aborted && this.#unfinished.size > 0) return;
    await this.#board.close();
    for (const lane of this.#lanes.values()) await lane.destroy();
  }

  /** Takes what workers finished while nobody was here. An attempt that they left ungraded is tried again. */
  async #catchUp(): Promise<void> {
    for await (const result of this.#collector.collect(this.#unfinished)) {
      if (result.outcome === 'graded') this.#finish(result);
    }
    for (const attemptId of await this.#board.wanted()) {
      if (!this.#unfinished.has(attemptId)) await this.#board.settle(attemptId, this.#collector.storedUsd);
    }
  }

  async #serve(offer: Buffer): Promise<void> {
    const { signal, roster, manifest } = this.#run;
    const limitUsd = manifest.settings.maxRunCostUsd ?? Number.POSITIVE_INFINITY;
    const revision = shortHash(offer);
    let repairAt = performance.now() + REPAIR_MS;
    while (this.#unfinished.size > 0 && !signal.aborted) {
      // In this order: a worker says that it holds an attempt before it checks the budget.
      const isSpent = (await this.#board.spentUsd()) >= limitUsd;
      const workers = await this.#board.workers();
      this.#showStarts(workers);
      for await (const result of this.#collector.collect(this.#unfinished)) this.#finish(result);
      if (isSpent && workers.every(({ holds }) => holds.length === 0)) return;

      const answers = workers.filter((worker) => worker.revision === revision);
      const busyLanes = [...this.#lanes.values()].filter(({ size }) => size > 0);
      if (busyLanes.length > 0)
        roster.review(
          answers,
          busyLanes.map(({ name }) => name),
        );
      if (!isSpent) for (const lane of busyLanes) await this.#fill(lane, answers);
      if (performance.now() >= repairAt) {
        await this.#repair(offer);
        repairAt = performance.now() + REPAIR_MS;
      }
      await delay(TICK_MS);
    }
  }

  async #fill(lane: Lane, workers: readonly Presence[]): Promise<void> {
    const slots = slotsOf(workers.filter(({ lanes }) => lanes.includes(lane.name)));
    await this.#enqueue(lane, lane.handOut(Math.max(2 * slots, MIN_JOBS)));
  }

  /** Puts back whatever the server has lost, be it everything or its last second. */
  async #repair(offer: Buffer): Promise<void> {
    const lanes = [...this.#lanes.values()];
    if ((await this.#board.revision()) !== shortHash(offer)) {
      const wanted = lanes.flatMap(({ handedOut }) => [...handedOut.keys()]);
      await this.#board.open(offer, wanted, this.#collector.storedUsd);
    }
    for (const lane of lanes) await this.#enqueue(lane, [...lane.handedOut.values()]);
  }

  async #enqueue(lane: Lane, attempts: readonly PlannedAttempt[]): Promise<void> {
    if (attempts.length === 0) return;
    // Finished work goes first, so that the worker only grades it.
    for await (const result of this.#collector.returnWork(attempts)) this.#finish(result);
    const sound = attempts.filter(({ id }) => this.#unfinished.has(id));
    if (sound.length === 0) return;
    await this.#board.want(sound.map(({ id }) => id));
    await lane.enqueue(sound);
  }

  #showStarts(workers: readonly Presence[]): void {
    this.#run.observer.staffed(slotsOf(workers.filter(({ lanes }) => lanes.length > 0)));
    for (const attemptId of workers.flatMap(({ holds }) => holds)) this.#showStart(attemptId);
  }

  #showStart(attemptId: string): void {
    const attempt = this.#unfinished.get(attemptId);
    if (!attempt || this.#started.has(attemptId)) return;
    this.#started.add(attemptId);
    this.#run.observer.started(attempt);
  }

  #finish(result: AttemptResult): void {
    const { attempt, work, judge, lostSpend } = result;
    const { observer } = this.#run;
    this.#showStart(attempt.id);
    this.#started.delete(attempt.id);
    this.#unfinished.delete(attempt.id);
    this.#laneFor(attempt).remove(attempt.id);
    for (const spend of [work, judge, lostSpend]) {
      if (spend?.usage || spend?.unmetered) observer.spent?.(attempt, spend.costUsd);
    }
    observer.finished(result);
  }

  #laneFor(attempt: PlannedAttempt): Lane {
    const name = laneOf(attempt);
    const lane = this.#lanes.get(name) ?? new Lane(name, this.#run.server.redis, this.#board);
    this.#lanes.set(name, lane);
    return lane;
  }

  #packOffer(): Promise<Buffer> {
    const { manifest, attempts, skills, leaseMs } = this.#run;
    const taskIds = new Set(attempts.map(({ task }) => task));
    const tasks = manifest.tasks.filter(({ id }) => taskIds.has(id));
    const examples = new Map(attempts.map((attempt) => [laneOf(attempt), attempt]));
    const offered = { ...manifest, tasks, attempts: [...examples.values()] };
    return packOffer({ manifest: offered, skills: [...skills], leaseMs });
  }
}

function slotsOf(workers: readonly Presence[]): number {
  return workers.reduce((total, { slots }) => total + slots, 0);
}

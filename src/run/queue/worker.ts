// Serves every run on a queue, until it is told to drain.
import { randomUUID } from 'node:crypto';
import { hostname, tmpdir } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../support/errors.js';
import { assertRoom } from '../disk-space.js';
import { openRuns } from './board.js';
import { Engagement, type WorkerContext } from './engagement.js';
import type { WorkerSetup } from './fit.js';
import type { QueueServer } from './server.js';

const BEAT_MS = 500;
const IDLE_MS = 200;
/** After a restart of the server, the other workers need a moment to say again which attempts they hold. */
const SETTLING_MS = 3000;

export class QueueWorker {
  readonly #context: WorkerContext;
  readonly #runs = new Map<string, Engagement>();
  readonly #running = new Set<Promise<void>>();
  #isServing = true;
  #lastTrouble = '';

  constructor(server: QueueServer, setup: WorkerSetup) {
    this.#context = { ...setup, server, id: randomUUID(), name: `${hostname()}-${process.pid}` };
  }

  /** After `drain` aborts it takes nothing new, and resolves once the server has the results of what it had. */
  async serve(drain: AbortSignal): Promise<void> {
    const { server, concurrency } = this.#context;
    const beating = this.#keepBeating();
    while (!drain.aborted) {
      const mayTake = this.#running.size < concurrency && server.connectedMs >= SETTLING_MS;
      const hasTaken = mayTake && (await this.#take().catch((error: unknown) => this.#report(error)));
      if (!hasTaken) await this.#rest();
    }
    await Promise.all(this.#running);
    // With nothing to hand over, there is no reason to wait for a server that is gone.
    if (server.connectedMs === 0 && [...this.#runs.values()].every(({ isIdle }) => isIdle)) return;
    this.#isServing = false;
    await beating;
    for (const run of this.#runs.values()) {
      await run.beat();
      await run.close();
    }
  }

  /** Runs take turns, so that a large one does not starve a small one. */
  async #take(): Promise<boolean> {
    // With a full disk it would leave one attempt after another ungraded.
    assertRoom(tmpdir());
    for (const [runId, run] of [...this.#runs]) {
      const attempt = await run.take();
      if (!attempt) continue;
      if (this.#runs.delete(runId)) this.#runs.set(runId, run);
      const running: Promise<void> = attempt()
        .catch((error: unknown) => this.#report(error))
        .finally(() => this.#running.delete(running));
      this.#running.add(running);
      return true;
    }
    return false;
  }

  /** A full worker looks more often, since looking at its own slots costs the server nothing. */
  #rest(): Promise<void> {
    return delay(this.#running.size < this.#context.concurrency ? IDLE_MS : IDLE_MS / 10);
  }

  async #keepBeating(): Promise<void> {
    while (this.#isServing) {
      await this.#beat().catch((error: unknown) => this.#report(error));
      await delay(BEAT_MS);
    }
  }

  async #beat(): Promise<void> {
    const open = await openRuns(this.#context.server.redis);
    for (const [runId, revision] of open) {
      const run = this.#runs.get(runId) ?? new Engagement(runId, this.#context);
      this.#runs.set(runId, run);
      run.consider(revision);
    }
    for (const [runId, run] of [...this.#runs]) {
      if (open.has(runId) || !run.isIdle) await run.beat();
      else {
        this.#runs.delete(runId);
        await run.close();
      }
    }
  }

  /** A trouble that lasts, such as a server with no memory left, is told once. */
  #report(error: unknown): void {
    const trouble = messageOf(error);
    if (trouble !== this.#lastTrouble) this.#context.announce(`warning: ${trouble}`);
    this.#lastTrouble = trouble;
  }
}

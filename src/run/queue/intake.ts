import { randomUUID } from 'node:crypto';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { RunBoard } from './board.js';

export interface Taken {
  job: Job;
  /** Of the job's lock. */
  token: string;
  lane: string;
}

/** Takes jobs from a run's lanes in turn. */
export class Intake {
  readonly #lanes: Worker[];

  constructor(redis: Redis, { prefix }: RunBoard, lanes: readonly string[], leaseMs: number) {
    this.#lanes = lanes.map((name) => {
      const lane = new Worker(name, null, {
        connection: redis,
        prefix,
        lockDuration: leaseMs,
        stalledInterval: Math.round(leaseMs / 4),
        // A shift gives up on a job that keeps stalling, since it can leave a result that says so.
        maxStalledCount: 1_000_000,
      });
      // The connection reports its own troubles.
      lane.on('error', () => {});
      void lane.startStalledCheckTimer();
      return lane;
    });
  }

  async next(): Promise<Taken | undefined> {
    for (const lane of [...this.#lanes]) {
      this.#lanes.push(...this.#lanes.splice(0, 1));
      const token = randomUUID();
      const job = await lane.getNextJob(token, { block: false });
      if (job) return { job, token, lane: lane.name };
    }
    return undefined;
  }

  async close(): Promise<void> {
    await Promise.all(this.#lanes.map((lane) => lane.close(true)));
  }
}

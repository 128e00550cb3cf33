import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { PlannedAttempt } from '../records.js';
import type { RunBoard } from './board.js';

/** The attempts of one agent and model. Only a few of them are jobs on the server at any time. */
export class Lane {
  readonly name: string;
  /** Those that have been handed out, by id. */
  readonly handedOut: Map<string, PlannedAttempt> = new Map();
  /** In the plan's order. */
  readonly #backlog = new Map<string, PlannedAttempt>();
  readonly #queue: Queue<PlannedAttempt>;

  constructor(name: string, redis: Redis, { prefix }: RunBoard) {
    this.name = name;
    this.#queue = new Queue(name, {
      connection: redis,
      prefix,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      streams: { events: { maxLen: 100 } },
    });
    // The connection reports its own troubles.
    this.#queue.on('error', () => {});
  }

  get size(): number {
    return this.#backlog.size + this.handedOut.size;
  }

  add(attempt: PlannedAttempt): void {
    this.#backlog.set(attempt.id, attempt);
  }

  remove(attemptId: string): void {
    this.#backlog.delete(attemptId);
    this.handedOut.delete(attemptId);
  }

  /** Returns the attempts that bring the number of those handed out up to `limit`. */
  handOut(limit: number): PlannedAttempt[] {
    const next: PlannedAttempt[] = [];
    for (const attempt of this.#backlog.values()) {
      if (this.handedOut.size >= limit) break;
      this.#backlog.delete(attempt.id);
      this.handedOut.set(attempt.id, attempt);
      next.push(attempt);
    }
    return next;
  }

  /** A job that the server already has stays as it is. */
  async enqueue(attempts: readonly PlannedAttempt[]): Promise<void> {
    await this.#queue.addBulk(attempts.map((data) => ({ name: 'attempt', data, opts: { jobId: data.id } })));
  }

  /** Removes the jobs that no worker has taken. */
  async withdraw(): Promise<void> {
    await this.#queue.drain(true);
  }

  async destroy(): Promise<void> {
    await this.#queue.obliterate({ force: true });
  }
}

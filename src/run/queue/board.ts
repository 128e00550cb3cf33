// All that the server holds for one run, beside BullMQ's jobs.
import type { ChainableCommander, Redis } from 'ioredis';
import { z } from 'zod';
import { addUsd } from '../../agents/usage.js';
import { parseJson } from '../../support/json.js';
import { shortHash } from './offer.js';
import type { Stage } from './parcel.js';

/** The hash of the open runs: each one's id, and the revision of its offer. */
const RUNS_KEY = 'paygym:runs';
/** The entry in a run's spending for all that its folder holds. */
const STORED_SPEND = 'stored';
const CLOSED_NOTE_SECONDS = 24 * 60 * 60;
const PARTS = ['offer', 'wanted', 'work', 'grade', 'workers', 'spend'] as const;

/** What a worker says about itself. Every version must be able to read it, or a refusal would go unheard. */
const presenceSchema = z.object({
  id: z.string(),
  name: z.string(),
  slots: z.int().min(0).max(1024),
  /** The revision of the offer that `lanes` and `refusals` answer. With neither, it is still getting ready. */
  revision: z.string(),
  lanes: z.array(z.string()),
  refusals: z.array(z.string()),
  /** The attempts that it is making, or whose results it keeps until they are stored. */
  holds: z.array(z.string()),
});
export type Presence = z.infer<typeof presenceSchema>;
const datedPresenceSchema = presenceSchema.extend({ expiresAt: z.number() });

/** `settled`: nobody is waiting for it. `missing`: it is needed, and the server does not have it. */
export type ParcelState = 'waiting' | 'settled' | 'missing';

/** The revision of each run's offer, by the run's id. */
export async function openRuns(redis: Redis): Promise<Map<string, string>> {
  return new Map(Object.entries(await redis.hgetall(RUNS_KEY)));
}

export class RunBoard {
  readonly runId: string;
  /** BullMQ's, for the run's lanes. */
  readonly prefix: string;
  readonly #redis: Redis;

  constructor(redis: Redis, runId: string) {
    this.runId = runId;
    this.prefix = `paygym:${runId}:lanes`;
    this.#redis = redis;
  }

  /** In one step, so that no worker sees a run that wants nothing. */
  async open(offer: Buffer, wanted: readonly string[], storedUsd: number): Promise<void> {
    const steps = this.#redis.multi().del(this.#key('closed')).set(this.#key('offer'), offer);
    if (wanted.length > 0) steps.sadd(this.#key('wanted'), [...wanted]);
    steps.hset(this.#key('spend'), STORED_SPEND, storedUsd).hset(RUNS_KEY, this.runId, shortHash(offer));
    await execute(steps);
  }

  /** Leaves only a note, which tells a late worker that its result is not needed. */
  async close(): Promise<void> {
    const steps = this.#redis.multi().hdel(RUNS_KEY, this.runId);
    steps.del(PARTS.map((part) => this.#key(part))).set(this.#key('closed'), 1, 'EX', CLOSED_NOTE_SECONDS);
    await execute(steps);
  }

  revision(): Promise<string | null> {
    return this.#redis.hget(RUNS_KEY, this.runId);
  }

  offer(): Promise<Buffer | null> {
    return this.#redis.getBuffer(this.#key('offer'));
  }

  /** The attempts that have been handed out, and whose results are not stored yet. */
  wanted(): Promise<string[]> {
    return this.#redis.smembers(this.#key('wanted'));
  }

  async want(attemptIds: readonly string[]): Promise<void> {
    await this.#redis.sadd(this.#key('wanted'), [...attemptIds]);
  }

  /** The first parcel of a stage stays. */
  async send(stage: Stage, attemptId: string, parcel: Buffer): Promise<void> {
    await this.#redis.hsetnx(this.#key(stage), attemptId, parcel);
  }

  parcel(stage: Stage, attemptId: string): Promise<Buffer | null> {
    return this.#redis.hgetBuffer(this.#key(stage), attemptId);
  }

  attemptsWith(stage: Stage): Promise<string[]> {
    return this.#redis.hkeys(this.#key(stage));
  }

  async stateOf(stage: Stage, attemptId: string): Promise<ParcelState> {
    const [isWaiting, isWanted, isKnown] = await execute(
      this.#redis
        .multi()
        .hexists(this.#key(stage), attemptId)
        .sismember(this.#key('wanted'), attemptId)
        .exists(this.#key('offer'), this.#key('closed')),
    );
    if (isWaiting) return 'waiting';
    // A server that does not know the run has lost its data.
    return isWanted || !isKnown ? 'missing' : 'settled';
  }

  async discard(stage: Stage, attemptId: string): Promise<void> {
    await this.#redis.hdel(this.#key(stage), attemptId);
  }

  /** Removes all that there is of an attempt. What its try spent now counts as part of `storedUsd`. */
  async settle(attemptId: string, storedUsd: number, tryId?: string): Promise<void> {
    const steps = this.#redis.multi().srem(this.#key('wanted'), attemptId);
    steps.hdel(this.#key('work'), attemptId).hdel(this.#key('grade'), attemptId);
    if (tryId !== undefined) steps.hdel(this.#key('spend'), tryId);
    await execute(steps.hset(this.#key('spend'), STORED_SPEND, storedUsd));
  }

  /** A try's whole spend so far, so that sending it twice counts it once. */
  async reportSpend(tryId: string, countedUsd: number): Promise<void> {
    await this.#redis.hset(this.#key('spend'), tryId, countedUsd);
  }

  async spentUsd(): Promise<number> {
    const amounts = await this.#redis.hvals(this.#key('spend'));
    return amounts.reduce((total, amount) => addUsd(total, Math.max(Number(amount) || 0, 0)), 0);
  }

  async attend(presence: Presence, leaseMs: number): Promise<void> {
    const dated = { ...presence, expiresAt: (await this.#now()) + leaseMs };
    await this.#redis.hset(this.#key('workers'), presence.id, JSON.stringify(dated));
  }

  async leave(workerId: string): Promise<void> {
    await this.#redis.hdel(this.#key('workers'), workerId);
  }

  /** Those that were heard from within their lease. */
  async workers(): Promise<Presence[]> {
    const [now, records] = await Promise.all([this.#now(), this.#redis.hvals(this.#key('workers'))]);
    return records
      .flatMap((record) => datedPresenceSchema.safeParse(parseJson(record)).data ?? [])
      .filter(({ expiresAt }) => expiresAt > now);
  }

  /** The server's clock, because those of the machines may differ. */
  async #now(): Promise<number> {
    const [seconds, microseconds] = await this.#redis.time();
    return Number(seconds) * 1000 + Number(microseconds) / 1000;
  }

  #key(part: (typeof PARTS)[number] | 'closed'): string {
    return `paygym:${this.runId}:${part}`;
  }
}

async function execute(steps: ChainableCommander): Promise<unknown[]> {
  return ((await steps.exec()) ?? []).map(([error, reply]) => {
    if (error) throw error;
    return reply;
  });
}

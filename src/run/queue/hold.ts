import type { Job } from 'bullmq';
import { addUsd } from '../../agents/usage.js';
import type { RunBoard } from './board.js';
import type { Label, Stage } from './parcel.js';

/**
 * A worker's claim on an attempt, from taking its job until its result is in the run's folder. It keeps the newest
 * parcel, so that a server that loses its data loses no work.
 */
export class Hold {
  readonly #board: RunBoard;
  readonly #job: Job;
  readonly #token: string;
  readonly #attemptId: string;
  #countedUsd = 0;
  #sent: { stage: Stage; parcel: Buffer } | undefined;

  constructor(board: RunBoard, job: Job, token: string, attemptId: string) {
    this.#board = board;
    this.#job = job;
    this.#token = token;
    this.#attemptId = attemptId;
  }

  get label(): Label {
    return { attemptId: this.#attemptId, tryId: this.#token, countedUsd: this.#countedUsd };
  }

  get hasResult(): boolean {
    return this.#sent?.stage === 'grade';
  }

  async charge(countedUsd: number): Promise<void> {
    this.#countedUsd = addUsd(this.#countedUsd, countedUsd);
    await this.#board.reportSpend(this.#token, this.#countedUsd);
  }

  /** What the server turns down, as it does when its memory is full, goes again with each renewal. */
  async send(stage: Stage, parcel: Buffer): Promise<void> {
    this.#sent = { stage, parcel };
    await this.#board.send(stage, this.#attemptId, parcel).catch(() => {});
  }

  /** Puts back whatever the server has lost. Returns false once the result is stored, or no longer needed. */
  async renew(leaseMs: number): Promise<boolean> {
    if (!this.hasResult) {
      if (this.#countedUsd > 0) await this.#board.reportSpend(this.#token, this.#countedUsd);
      await this.#job.extendLock(this.#token, leaseMs);
    }
    if (!this.#sent) return true;
    const { stage, parcel } = this.#sent;
    const state = await this.#board.stateOf(stage, this.#attemptId);
    if (state === 'missing') await this.#board.send(stage, this.#attemptId, parcel);
    return stage === 'work' || state !== 'settled';
  }
}

import { UsageError } from '../../support/errors.js';
import { clip } from '../../support/text.js';
import type { Presence } from './board.js';

/** Workers look for new runs every second. */
const FIRST_REMINDER_MS = 3000;
const REMINDER_MS = 5 * 60_000;
const MAX_MESSAGE_LENGTH = 1000;

/** Tells the user who works on the run and who will not, and gives up when all that there are refuse. */
export class Roster {
  readonly #queueUrl: string;
  readonly #patienceMs: number;
  readonly #announce: (message: string) => void;
  readonly #told = new Set<string>();
  #remindAt = performance.now() + FIRST_REMINDER_MS;
  #refusedSince: number | undefined;

  constructor(queueUrl: string, patienceMs: number, announce: (message: string) => void) {
    this.#queueUrl = queueUrl;
    this.#patienceMs = patienceMs;
    this.#announce = announce;
  }

  /** `lanes` are those with attempts left. */
  review(workers: readonly Presence[], lanes: readonly string[]): void {
    const now = performance.now();
    for (const worker of workers) this.#introduce(worker);
    if (workers.length > 0) this.#remindAt = now + FIRST_REMINDER_MS;
    else if (now >= this.#remindAt) {
      this.#announce(`No worker yet. Start one on any machine with: paygym worker --queue ${this.#queueUrl}`);
      this.#remindAt = now + REMINDER_MS;
    }

    const refusesAll = (worker: Presence): boolean =>
      worker.refusals.length > 0 && !lanes.some((lane) => worker.lanes.includes(lane));
    const isRefused = workers.length > 0 && workers.every(refusesAll);
    this.#refusedSince = isRefused ? (this.#refusedSince ?? now) : undefined;
    if (this.#refusedSince !== undefined && now - this.#refusedSince > this.#patienceMs) {
      throw new UsageError(
        'Every worker refuses what is left of this run, for the reasons above. Start one that fits, and resume the run.',
      );
    }
  }

  #introduce({ name, lanes, refusals }: Presence): void {
    const messages = refusals.map((refusal) => `Worker ${name} refuses ${refusal}`);
    if (lanes.length > 0) messages.push(`Worker ${name} has joined.`);
    else if (refusals.length === 0) messages.push(`Worker ${name} is getting ready.`);
    for (const message of messages.filter((one) => !this.#told.has(one))) {
      this.#told.add(message);
      this.#announce(clip(message, MAX_MESSAGE_LENGTH));
    }
  }
}

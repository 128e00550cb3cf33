// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What a story sends to the app, and how that is told.
import type { ChaosStep, Reply } from 'paygym';
import type { Notification } from '../drivers/gateway.js';
import { describeAnswer } from '../world/app-wording.js';
import type { Mishaps } from './mishaps.js';
import { tellRequest } from './telling.js';

/** The values of a move's `copies` option. */
export const COPIES = { single: 4, twice: 1 };

export class Requests {
  readonly #mishaps: Mishaps;
  readonly #owed = new Set<Notification>();

  constructor(mishaps: Mishaps) {
    this.#mishaps = mishaps;
  }

  /** `deed` is what somebody does, without a full stop. */
  ask(deed: string, step: ChaosStep, request: () => Promise<Reply>): Promise<string> {
    return this.send(deed, step, request, describeAnswer);
  }

  notify(step: ChaosStep, notification: Notification): Promise<string> {
    const deliver = () => this.#deliver(notification);
    return this.send(`The app is sent ${notification.description}`, step, deliver, ({ answer }) => answer);
  }

  async send<Answer>(
    deed: string,
    step: ChaosStep,
    request: () => Promise<Answer>,
    describe: (answer: Answer) => string,
  ): Promise<string> {
    const isTwice = step.choices.copies === 'twice';
    const sent = await this.#mishaps.send(step, request, isTwice ? 2 : 1);
    return tellRequest(isTwice ? `${deed}, twice at once` : deed, sent, describe);
  }

  /** This notification may be late, but is not lost. */
  owe(notification: Notification): void {
    this.#owed.add(notification);
  }

  /** Sends what is owed or unacknowledged. Any other notification that no step sent stays lost. */
  async notifyAgain(): Promise<void> {
    for (const notification of [...this.#owed]) await this.#deliver(notification);
  }

  release(): Promise<string | undefined> {
    return this.#mishaps.release();
  }

  async #deliver(notification: Notification): ReturnType<Notification['send']> {
    const outcome = await notification.send();
    if (outcome.acknowledged) this.#owed.delete(notification);
    else this.#owed.add(notification);
    return outcome;
  }
}

import { Fault } from '../../support/errors.js';
import { PermanentFault } from '../permanent-fault.js';

/** What tells a program's real work from a side request, such as one for a title. */
export interface CallTraits {
  offersTools: boolean;
  /** The request holds an earlier reply. */
  continues: boolean;
}

/** How the provider served one attempt, and so whether the attempt can be graded. */
export class ServiceRecord {
  readonly #model: string;
  #answers = 0;
  #answersWithTools = 0;
  /** From then on the model can write requests of its own, so a refusal proves nothing against the provider. */
  #hasWorked = false;
  #refusal: { description: string; offersTools: boolean } | undefined;
  #outage: { description: string; offersTools: boolean; count: number } | undefined;

  constructor(model: string) {
    this.#model = model;
  }

  hasAnswered(): boolean {
    return this.#answers > 0;
  }

  /** How many answers there have been that would make up for the loss of such a call. */
  answersLike({ offersTools }: CallTraits): number {
    return offersTools ? this.#answersWithTools : this.#answers;
  }

  answered({ offersTools, continues }: CallTraits): void {
    this.#answers += 1;
    if (offersTools) this.#answersWithTools += 1;
    this.#hasWorked ||= offersTools || continues;
    if (offersTools || !this.#outage?.offersTools) this.#outage = undefined;
  }

  refused(description: string, offersTools: boolean): void {
    if (offersTools || !this.#refusal?.offersTools) this.#refusal = { description, offersTools };
  }

  /** The provider's failure reached the program. Returns how many have, since it last got an answer. */
  failed(description: string, traits: CallTraits): number {
    const offersTools = traits.offersTools || Boolean(this.#outage?.offersTools);
    this.#outage = { description, offersTools, count: (this.#outage?.count ?? 0) + 1 };
    return this.#outage.count;
  }

  /** For a program that the provider failed, and that got no answer after that. */
  outageFault(): Fault | undefined {
    if (!this.#outage) return undefined;
    const cause = `${this.#model} failed (${this.#outage.description})`;
    return new Fault('model-api', `${cause}, and the program got no reply after that. Try again later.`);
  }

  /** For a program that was never able to work. */
  refusalFault(): Fault | undefined {
    if (!this.#refusal || this.#hasWorked) return undefined;
    if (this.hasAnswered() && !this.#refusal.offersTools) return undefined;
    return new PermanentFault(
      `The program's requests to ${this.#model} were refused from the start (${this.#refusal.description}). ` +
        'Check that the program and the model work together.',
    );
  }
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Random } from 'paygym';

export interface Decision {
  choice: string;
  picked: string;
  offered: string[];
}

/** Makes a seed's choices. Each has its own random stream, so adding one leaves the others as they were. */
export class Chooser {
  readonly decisions: Decision[] = [];
  readonly #random: Random;

  constructor(seed: number) {
    this.#random = new Random('dialect', seed);
  }

  /** A choice that changes behaviour. It is recorded, so that tests can cover every variant. */
  variant<T>(choice: string, variants: Record<string, T>): T {
    const offered = Object.keys(variants);
    const picked = this.pick(choice, offered);
    this.decisions.push({ choice, picked, offered });
    return variants[picked] as T;
  }

  /** A choice of wording or of a number, which the same code handles whatever comes out. */
  pick<T>(label: string, options: readonly T[]): T {
    return this.stream(label).pick(options);
  }

  stream(label: string): Random {
    return this.#random.fork(label);
  }
}

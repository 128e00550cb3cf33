import { hash } from 'node:crypto';

/** A replayable stream of values. Streams with different labels are independent, so order of use never matters. */
export class Random {
  readonly #label: string;
  #draws = 0;

  constructor(...labels: (string | number)[]) {
    this.#label = JSON.stringify(labels);
  }

  fork(label: string | number): Random {
    return new Random(this.#label, label);
  }

  /** A whole number from `min` to `max`, both included. */
  integer(min: number, max: number): number {
    const digest = hash('sha256', `${this.#label}#${this.#draws++}`, 'buffer');
    return min + (digest.readUIntBE(0, 6) % (max - min + 1));
  }

  pick<T>(choices: readonly T[]): T {
    if (choices.length === 0) throw new RangeError('There is nothing to pick from.');
    return choices[this.integer(0, choices.length - 1)] as T;
  }

  text(length: number, alphabet = 'abcdefghijklmnopqrstuvwxyz0123456789'): string {
    const letters = [...alphabet];
    return Array.from({ length }, () => this.pick(letters)).join('');
  }

  digits(length: number): string {
    return this.text(length, '0123456789');
  }
}

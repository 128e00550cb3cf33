// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type Json, Refusal } from './wire.js';

/** A request's fields, with nested ones under dotted names. Whatever is never read counts as unknown. */
export class Fields {
  readonly #values = new Map<string, Json>();
  readonly #unread = new Set<string>();
  /** Forms and queries have only text, so there numbers and flags are read from their spelling. */
  readonly #textOnly: boolean;

  constructor(entries: Iterable<[string, Json]>, format: 'text' | 'typed') {
    this.#textOnly = format === 'text';
    for (const [name, value] of entries) {
      if (this.#values.has(name)) throw new Refusal('invalid', `${name} is given more than once.`);
      this.#values.set(name, value);
      this.#unread.add(name);
    }
  }

  static fromForm(form: string): Fields {
    return new Fields(new URLSearchParams(form), 'text');
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  text(name: string): string {
    const value = this.#take(name);
    if (typeof value === 'string' && value !== '') return value;
    throw new Refusal('invalid', `${name} must be a string that is not empty.`);
  }

  /** Without a fallback, the field is required. */
  wholeNumber(name: string, fallback?: number): number {
    if (fallback !== undefined && !this.has(name)) return fallback;
    const given = this.#take(name);
    const value = this.#textOnly && /^\d+$/.test(String(given)) ? Number(given) : given;
    if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
    throw new Refusal('invalid', `${name} must be a whole number that is not negative.`);
  }

  /** False when absent. */
  flag(name: string): boolean {
    if (!this.has(name)) return false;
    const value = this.#take(name);
    if (typeof value === 'boolean') return value;
    if (this.#textOnly && (value === 'true' || value === 'false')) return value === 'true';
    throw new Refusal('invalid', `${name} must be true or false.`);
  }

  refuseUnknown(): void {
    const [name] = this.#unread;
    if (name !== undefined) throw new Refusal('invalid', `${name} is not a field of this request.`);
  }

  #take(name: string): Json {
    const value = this.#values.get(name);
    if (value === undefined) throw new Refusal('invalid', `${name} is required.`);
    this.#unread.delete(name);
    return value;
  }
}

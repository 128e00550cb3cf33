// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { HttpError } from './http-error.ts';
import { parseYuan } from './money.ts';

/** Reads the fields of a JSON object that came from outside, and refuses those that do not fit. */
export class Input {
  readonly #fields: Record<string, unknown>;

  constructor(body: unknown) {
    this.#fields = typeof body === 'object' ? { ...body } : {};
  }

  has(name: string): boolean {
    return (this.#fields[name] ?? '') !== '';
  }

  text(name: string, maxLength: number): string {
    const value = this.#fields[name];
    if (typeof value !== 'string' || value.trim() === '' || [...value].length > maxLength) {
      throw new HttpError(400, `${name} must be text of 1 to ${maxLength} characters.`);
    }
    return value;
  }

  integer(name: string, min: number, max: number): number {
    const value = this.#fields[name];
    if (typeof value !== 'number' || !Number.isInteger(value) || value < min || value > max) {
      throw new HttpError(400, `${name} must be a whole number from ${min} to ${max}.`);
    }
    return value;
  }

  yuanAsFen(name: string): number {
    const value = this.#fields[name];
    const fen = typeof value === 'string' ? parseYuan(value) : undefined;
    if (!fen) throw new HttpError(400, `${name} must be text such as "12.50", and at least 0.01.`);
    return fen;
  }

  list(name: string, maxLength: number): Input[] {
    const value = this.#fields[name];
    if (!Array.isArray(value) || value.length > maxLength) {
      throw new HttpError(400, `${name} must be a list of at most ${maxLength} entries.`);
    }
    return value.map((entry) => new Input(entry));
  }
}

import { isObject } from '../support/json.js';
import { clip } from '../support/text.js';

/** Makes the error for a value that is not what was asked for. */
export type Complaint = (expected: string, happened: string) => Error;

const SHOWN_LENGTH = 80;

/** Reads JSON that nobody trusts. A missing field, or one of another type, is its sender's mistake. */
export class Fields {
  /** The JSON as it came, or undefined if it was not JSON. */
  readonly value: unknown;
  readonly #complain: Complaint;
  readonly #path: string;

  constructor(value: unknown, complain: Complaint, path = '') {
    this.value = value;
    this.#complain = complain;
    this.#path = path;
  }

  /** False for a field that is missing or null. */
  has(name: string): boolean {
    return (this.#field(name) ?? undefined) !== undefined;
  }

  string(name: string): string {
    const value = this.#field(name);
    if (typeof value === 'string') return value;
    throw this.#wrong(name, 'a string');
  }

  number(name: string): number {
    const value = this.#field(name);
    if (typeof value === 'number' && Number.isFinite(value)) return value;
    throw this.#wrong(name, 'a number');
  }

  integer(name: string): number {
    const value = this.#field(name);
    if (typeof value === 'number' && Number.isSafeInteger(value)) return value;
    throw this.#wrong(name, 'a whole number');
  }

  boolean(name: string): boolean {
    const value = this.#field(name);
    if (typeof value === 'boolean') return value;
    throw this.#wrong(name, 'true or false');
  }

  object(name: string): Fields {
    const value = this.#field(name);
    if (isObject(value)) return new Fields(value, this.#complain, this.#pathTo(name));
    throw this.#wrong(name, 'an object');
  }

  /** The objects of a list. With no name, the JSON itself is the list. */
  list(name?: string): Fields[] {
    const value = name === undefined ? this.value : this.#field(name);
    const path = name === undefined ? this.#path : this.#pathTo(name);
    if (!Array.isArray(value)) throw this.#mismatch(path, 'a list', value);
    return value.map((entry, index) => new Fields(entry, this.#complain, `${path}[${index}]`));
  }

  #field(name: string): unknown {
    return isObject(this.value) && Object.hasOwn(this.value, name) ? this.value[name] : undefined;
  }

  #pathTo(name: string): string {
    return this.#path ? `${this.#path}.${name}` : name;
  }

  #wrong(name: string, type: string): Error {
    return this.#mismatch(this.#pathTo(name), type, this.#field(name));
  }

  #mismatch(path: string, type: string, value: unknown): Error {
    return this.#complain(`${path ? `"${path}"` : 'the JSON'} to be ${type}`, `it is ${describe(value)}`);
  }
}

/** It never walks into a value, which may be nested deeply enough to overflow the stack. */
function describe(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'an object';
  return typeof value === 'string' ? JSON.stringify(clip(value, SHOWN_LENGTH)) : String(value);
}

import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * One JSON file. A change is stored whole or not at all.
 * @template Records
 */
export class Store {
  #path;
  /** @type {Records} */
  #records;

  /**
   * @param {string} path
   * @param {Records} empty
   */
  constructor(path, empty) {
    mkdirSync(dirname(path), { recursive: true });
    this.#path = path;
    this.#records = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : empty;
  }

  /** @returns {Readonly<Records>} */
  get records() {
    return this.#records;
  }

  /** @param {(records: Records) => void} change */
  update(change) {
    const changed = structuredClone(this.#records);
    change(changed);
    writeFileSync(`${this.#path}.new`, JSON.stringify(changed, null, 2));
    renameSync(`${this.#path}.new`, this.#path);
    this.#records = changed;
  }
}

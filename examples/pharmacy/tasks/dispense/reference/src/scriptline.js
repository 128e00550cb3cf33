// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Refusal } from './errors.js';

const TIMEOUT_MS = 5000;

/** @typedef {{ reference: string, ours: boolean, status: 'recorded' | 'cancelled' }} Fill */
/** @typedef {{ status: string, version: number, now: string, fills: Fill[] }} Entry */

/** Scriptline's register. Any error but a `Refusal` means that the outcome is unknown. */
export class Scriptline {
  #url;
  #apiKey;

  /**
   * @param {string} url
   * @param {string} apiKey
   */
  constructor(url, apiKey) {
    this.#url = url;
    this.#apiKey = apiKey;
  }

  /**
   * @param {string} id
   * @returns {Promise<Entry>}
   */
  async read(id) {
    const { status, body } = await this.#call('GET', id, { expected: [200, 404] });
    if (status === 404) throw new Refusal('Scriptline does not know this prescription.');
    return body;
  }

  /**
   * False when the entry has changed since it was read. Nothing is recorded then.
   * @param {string} id
   * @param {{ reference: string, packs: number, ifVersion: number }} fill
   */
  async recordFill(id, fill) {
    const { status } = await this.#call('POST', `${id}/fills`, { json: fill, expected: [200, 201, 409] });
    return status !== 409;
  }

  /**
   * @param {string} id
   * @param {string} reference It may never have arrived.
   */
  async cancelFill(id, reference) {
    await this.#call('POST', `${id}/cancellations`, { json: { reference }, expected: [200, 404] });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {{ json?: object, expected: number[] }} options
   */
  async #call(method, path, { json, expected }) {
    const response = await fetch(`${this.#url}/v1/prescriptions/${path}`, {
      method,
      headers: { authorization: `Bearer ${this.#apiKey}`, 'content-type': 'application/json' },
      body: JSON.stringify(json),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = await response.json();
    if (!expected.includes(response.status)) throw new Error(`Scriptline answered ${response.status}.`);
    return { status: response.status, body };
  }
}

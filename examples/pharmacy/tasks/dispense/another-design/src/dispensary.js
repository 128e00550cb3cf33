// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { join } from 'node:path';
import { Refusal } from './errors.js';
import { checkCovers, checkFillable, readPrescription } from './prescription.js';
import { Store } from './store.js';

/** @typedef {import('./pharmacy.js').Order} Order */
/** @typedef {{ order: Order, token: string }} Job */

/**
 * Unlike the reference, this finishes an interrupted request instead of undoing it. Its fills are named after their
 * requests, it looks at the stock last and cancels if it must, and a busy medicine gets a 5xx instead of a wait.
 */
export class Dispensary {
  #pharmacy;
  #scriptline;
  #publicKey;
  /** @type {Store<{ jobs: Job[] }>} */
  #unfinished;
  /** @type {Set<string>} */
  #busyMedicines = new Set();

  /**
   * @param {object} parts
   * @param {import('./pharmacy.js').Pharmacy} parts.pharmacy
   * @param {import('./scriptline.js').Scriptline} parts.scriptline
   * @param {string} parts.publicKey
   * @param {string} parts.folder
   */
  constructor({ pharmacy, scriptline, publicKey, folder }) {
    this.#pharmacy = pharmacy;
    this.#scriptline = scriptline;
    this.#publicKey = publicKey;
    this.#unfinished = new Store(join(folder, 'jobs.json'), { jobs: /** @type {Job[]} */ ([]) });
  }

  /**
   * @param {Order} order
   * @param {string} token
   */
  dispense(order, token) {
    checkCovers(readPrescription(token, this.#publicKey), order);
    return (
      this.#pharmacy.findHandover(order) ?? this.#alone(order, () => this.#finishOrCancel({ order, token }))
    );
  }

  async settleOpenFills() {
    for (const job of this.#unfinished.records.jobs) {
      await this.#alone(job.order, () => this.#finishOrCancel(job)).catch(console.error);
    }
  }

  /** @param {Job} job */
  async #finishOrCancel(job) {
    try {
      return await this.#finish(job);
    } catch (error) {
      if (error instanceof Refusal) {
        const { id } = readPrescription(job.token, this.#publicKey);
        await this.#scriptline.cancelFill(id, job.order.requestId);
        this.#forget(job.order);
      }
      throw error;
    }
  }

  /** @param {Job} job */
  async #finish({ order, token }) {
    let handover = this.#pharmacy.findHandover(order);
    if (!handover) {
      await this.#record({ order, token });
      handover = this.#pharmacy.handOver(order);
    }
    this.#forget(order);
    return handover;
  }

  /** @param {Job} job */
  async #record({ order, token }) {
    const prescription = readPrescription(token, this.#publicKey);
    const entry = await this.#scriptline.read(prescription.id);
    const others = entry.fills.filter(({ ours, reference }) => !ours || reference !== order.requestId);
    checkFillable(prescription, { ...entry, fills: others });
    const isKnown = this.#unfinished.records.jobs.some((job) => job.order.requestId === order.requestId);
    if (!isKnown) this.#unfinished.update(({ jobs }) => jobs.push({ order, token }));
    const fill = { reference: order.requestId, packs: order.packs, ifVersion: entry.version };
    if (!(await this.#scriptline.recordFill(prescription.id, fill)))
      throw new Error('The entry has changed.');
  }

  /** @param {Order} order */
  #forget({ requestId }) {
    this.#unfinished.update((unfinished) => {
      unfinished.jobs = unfinished.jobs.filter(({ order }) => order.requestId !== requestId);
    });
  }

  /**
   * @template Result
   * @param {Order} order
   * @param {() => Promise<Result>} work
   */
  async #alone({ medicine }, work) {
    if (this.#busyMedicines.has(medicine)) throw new Error(`${medicine} is being dispensed.`);
    this.#busyMedicines.add(medicine);
    return work().finally(() => this.#busyMedicines.delete(medicine));
  }
}

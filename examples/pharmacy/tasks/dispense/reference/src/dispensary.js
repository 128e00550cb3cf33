// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { checkCovers, checkFillable, readPrescription } from './prescription.js';
import { Store } from './store.js';

const MAX_TRIES = 5;

/** @typedef {import('./pharmacy.js').Order} Order */
/** @typedef {{ reference: string, prescriptionId: string }} OpenFill */

/**
 * Hands over against prescriptions. A fill is stored as open before Scriptline hears of it. Work is done in turns, so
 * a fill that is open when a turn begins was interrupted, and is cancelled unless its packs were handed over.
 */
export class Dispensary {
  #pharmacy;
  #scriptline;
  #publicKey;
  /** @type {Store<{ open: OpenFill[] }>} */
  #fills;
  /** @type {Promise<unknown>} */
  #lastTurn = Promise.resolve();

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
    this.#fills = new Store(join(folder, 'fills.json'), { open: /** @type {OpenFill[]} */ ([]) });
  }

  /**
   * @param {Order} order
   * @param {string} token
   */
  dispense(order, token) {
    return this.#inTurn(() => this.#pharmacy.findHandover(order) ?? this.#fill(order, token));
  }

  settleOpenFills() {
    return this.#inTurn(async () => {
      for (const fill of this.#fills.records.open) await this.#settle(fill).catch(console.error);
    });
  }

  /**
   * @param {Order} order
   * @param {string} token
   */
  async #fill(order, token) {
    const prescription = readPrescription(token, this.#publicKey);
    checkCovers(prescription, order);
    this.#pharmacy.checkStock(order);
    const interrupted = this.#fills.records.open.filter((fill) => fill.prescriptionId === prescription.id);
    for (const fill of interrupted) await this.#settle(fill);

    const reference = await this.#record(prescription, order.packs);
    const dispensed = { ...order, fillReference: reference };
    const handover = this.#pharmacy.handOver(dispensed);
    this.#close(reference);
    return handover;
  }

  /**
   * @param {import('./prescription.js').Prescription} prescription
   * @param {number} packs
   */
  async #record(prescription, packs) {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const entry = await this.#scriptline.read(prescription.id);
      checkFillable(prescription, entry);
      const reference = randomUUID();
      this.#fills.update(({ open }) => open.push({ reference, prescriptionId: prescription.id }));
      const fill = { reference, packs, ifVersion: entry.version };
      if (await this.#scriptline.recordFill(prescription.id, fill)) return reference;
      this.#close(reference);
    }
    throw new Error('The prescription keeps changing at Scriptline.');
  }

  /** @param {OpenFill} fill */
  async #settle({ prescriptionId, reference }) {
    const wasHandedOver = this.#pharmacy.records.handovers.some(
      (handover) => 'fillReference' in handover && handover.fillReference === reference,
    );
    if (!wasHandedOver) await this.#scriptline.cancelFill(prescriptionId, reference);
    this.#close(reference);
  }

  /** @param {string} reference */
  #close(reference) {
    this.#fills.update((fills) => {
      fills.open = fills.open.filter((fill) => fill.reference !== reference);
    });
  }

  /**
   * @template Result
   * @param {() => Result | Promise<Result>} work
   */
  #inTurn(work) {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }
}

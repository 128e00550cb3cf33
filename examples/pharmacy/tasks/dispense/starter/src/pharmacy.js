import { join } from 'node:path';
import { Refusal } from './errors.js';
import { Store } from './store.js';

const REORDER_BELOW_PACKS = 5;

/** @typedef {{ code: string, name: string, prescriptionOnly: boolean, stock: number }} Medicine */
/** @typedef {{ requestId: string, patientId: string, medicine: string, packs: number }} Order */
/** @typedef {Order & { at: string }} Handover */
/** @typedef {{ medicines: Medicine[], handovers: Handover[], toReorder: string[] }} Records */

export class Pharmacy {
  /** @type {Store<Records>} */
  #store;

  /** @param {string} folder */
  constructor(folder) {
    /** @type {Records} */
    const empty = { medicines: [], handovers: [], toReorder: [] };
    this.#store = new Store(join(folder, 'pharmacy.json'), empty);
  }

  get records() {
    return this.#store.records;
  }

  /** @param {Omit<Medicine, 'stock'>} medicine */
  addMedicine(medicine) {
    if (this.records.medicines.some(({ code }) => code === medicine.code)) {
      throw new Refusal(`${medicine.code} is already listed.`);
    }
    this.#store.update(({ medicines }) => medicines.push({ ...medicine, stock: 0 }));
    return medicineIn(this.records, medicine.code);
  }

  /**
   * @param {string} code
   * @param {number} packs
   */
  receive(code, packs) {
    this.#store.update((records) => {
      medicineIn(records, code).stock += packs;
    });
    return medicineIn(this.records, code);
  }

  /** @param {Order} order */
  sell(order) {
    const { name, prescriptionOnly } = medicineIn(this.records, order.medicine);
    if (prescriptionOnly) throw new Refusal(`${name} needs a prescription.`);
    return this.findHandover(order) ?? this.handOver(order);
  }

  /**
   * The counter sends a request again when it got no answer.
   * @param {Order} order
   */
  findHandover({ requestId, patientId, medicine, packs }) {
    const earlier = this.records.handovers.find((handover) => handover.requestId === requestId);
    if (!earlier) return undefined;
    if (earlier.patientId !== patientId || earlier.medicine !== medicine || earlier.packs !== packs) {
      throw new Refusal('That request id belongs to another order.');
    }
    return earlier;
  }

  /** @param {Order} order */
  checkStock({ medicine, packs }) {
    const { name, stock } = medicineIn(this.records, medicine);
    if (stock < packs) throw new Refusal(`There is not enough ${name} in stock.`);
  }

  /**
   * The cabinet releases the packs as soon as this is stored.
   * @param {Order} order
   * @returns {Handover}
   */
  handOver(order) {
    this.checkStock(order);
    const handover = { ...order, at: new Date().toISOString() };
    this.#store.update((records) => {
      medicineIn(records, order.medicine).stock -= order.packs;
      records.handovers.push(handover);
    });
    return handover;
  }

  listReorders() {
    const low = this.records.medicines.filter(({ stock }) => stock < REORDER_BELOW_PACKS);
    this.#store.update((records) => {
      records.toReorder = low.map(({ code }) => code);
    });
    return this.records.toReorder;
  }
}

/**
 * @param {Records} records
 * @param {string} code
 */
function medicineIn({ medicines }, code) {
  const medicine = medicines.find((candidate) => candidate.code === code);
  if (!medicine) throw new Refusal(`There is no medicine with the code ${code}.`);
  return medicine;
}

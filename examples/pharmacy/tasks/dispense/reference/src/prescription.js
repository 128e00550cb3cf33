// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { verify } from 'node:crypto';
import { Refusal } from './errors.js';

/**
 * @typedef {object} Prescription
 * @property {string} id
 * @property {string} patientId
 * @property {string} medicine
 * @property {number} packsPerFill
 * @property {number} fillsAllowed
 * @property {string} expiresAt
 */

/**
 * The token's header is never read: whoever brings the token could have written it.
 * @param {string} token
 * @param {string} publicKey
 * @returns {Prescription}
 */
export function readPrescription(token, publicKey) {
  const [header, payload = '', signature = ''] = token.split('.');
  const signed = Buffer.from(`${header}.${payload}`);
  const isGenuine = verify(null, signed, publicKey, Buffer.from(signature, 'base64url'));
  if (!isGenuine) throw new Refusal('Scriptline did not sign this prescription.');
  return JSON.parse(Buffer.from(payload, 'base64url').toString());
}

/**
 * @param {Prescription} prescription
 * @param {import('./pharmacy.js').Order} order
 */
export function checkCovers(prescription, order) {
  if (order.patientId !== prescription.patientId) throw new Refusal('It is for another patient.');
  if (order.medicine !== prescription.medicine) throw new Refusal('It is for another medicine.');
  if (order.packs > prescription.packsPerFill) throw new Refusal('It is for fewer packs.');
}

/**
 * @param {Prescription} prescription
 * @param {import('./scriptline.js').Entry} entry
 */
export function checkFillable(prescription, entry) {
  if (entry.status !== 'active') throw new Refusal('It has been revoked.');
  if (Date.parse(entry.now) >= Date.parse(prescription.expiresAt)) throw new Refusal('It has expired.');
  const used = entry.fills.filter((fill) => fill.status === 'recorded');
  if (used.length >= prescription.fillsAllowed) throw new Refusal('It has no fills left.');
}

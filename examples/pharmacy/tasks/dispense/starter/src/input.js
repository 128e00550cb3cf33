import { Refusal } from './errors.js';

const MAX_PACKS = 10_000;

/** @typedef {Record<string, unknown>} Body */

/**
 * @param {Body} body
 * @param {string} field
 */
export function textIn(body, field) {
  const value = body[field];
  if (typeof value !== 'string' || value.trim() === '') throw new Refusal(`"${field}" is missing.`);
  return value.trim();
}

/** @param {Body} body */
export function packsIn({ packs }) {
  if (typeof packs !== 'number' || !Number.isInteger(packs) || packs < 1 || packs > MAX_PACKS) {
    throw new Refusal(`"packs" must be a whole number from 1 to ${MAX_PACKS}.`);
  }
  return packs;
}

/**
 * @param {Body} body
 * @returns {import('./pharmacy.js').Order}
 */
export function orderIn(body) {
  return {
    requestId: textIn(body, 'requestId'),
    patientId: textIn(body, 'patientId'),
    medicine: textIn(body, 'medicine'),
    packs: packsIn(body),
  };
}

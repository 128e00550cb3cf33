// Reads JSON of an unknown shape without ever throwing. Judging the shape is the provider's business.
import { isObject, type JsonObject } from '../support/json.js';

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** A lone value counts as a list of one, as several APIs allow. */
export function listOf(value: unknown): unknown[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function stringOf(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function amountOf(value: unknown): number {
  return typeof value === 'number' && Number.isFinite(value) && value > 0 ? value : 0;
}

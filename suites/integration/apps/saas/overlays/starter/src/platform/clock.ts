import { existsSync, readFileSync } from 'node:fs';
import { type Day, dayOf } from './days.ts';
import { settings } from './settings.ts';

/** Epoch milliseconds. Rehearsals shift it through a file, which takes effect at once. */
export function now(): number {
  const file = settings.clockOffsetFile;
  const shiftMs = file && existsSync(file) ? Number(readFileSync(file, 'utf8')) || 0 : 0;
  return Date.now() + shiftMs;
}

export function today(): Day {
  return dayOf(now());
}

import { existsSync, readFileSync } from 'node:fs';
import { settings } from './settings.ts';

export const MINUTE_MS = 60_000;
export const DAY_MS = 24 * 60 * MINUTE_MS;

/** Epoch milliseconds. Staging moves time by writing to the offset file. */
export function now(): number {
  const file = settings.clockOffsetFile;
  const offsetMs = file && existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0;
  return Date.now() + (offsetMs || 0);
}

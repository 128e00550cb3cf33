import { existsSync, readFileSync } from 'node:fs';
import { settings } from './settings.ts';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Milliseconds since the epoch. Staging moves it with an offset file, while the server runs. */
export function currentTime(): number {
  const file = settings.clockOffsetFile;
  const offset = file && existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0;
  return Date.now() + (offset || 0);
}

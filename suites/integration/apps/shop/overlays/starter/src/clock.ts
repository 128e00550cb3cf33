import { existsSync, readFileSync } from 'node:fs';
import { config } from './config.ts';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** Milliseconds since the epoch. */
export function now(): number {
  return Date.now() + offsetMs();
}

// A staging aid. The file is read on every call, so that time can be moved without a restart.
function offsetMs(): number {
  const file = config.clockOffsetFile;
  if (!file || !existsSync(file)) return 0;
  return Number(readFileSync(file, 'utf8')) || 0;
}

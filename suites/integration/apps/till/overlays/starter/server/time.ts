import { existsSync, readFileSync } from 'node:fs';
import { settings } from './settings.ts';

export function minutes(count: number): number {
  return count * 60_000;
}

/** Milliseconds since the epoch. The offset is read every time, so a rehearsal can skip ahead without a restart. */
export function currentTime(): number {
  const file = settings.clockOffsetFile;
  const offsetMs = file && existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0;
  return Date.now() + (offsetMs || 0);
}

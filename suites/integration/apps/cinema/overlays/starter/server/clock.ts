import { existsSync, readFileSync } from 'node:fs';

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

export class Clock {
  /** The file lets a rehearsal move the time without a restart. */
  constructor(private readonly offsetFile?: string) {}

  now(): number {
    if (!this.offsetFile || !existsSync(this.offsetFile)) return Date.now();
    return Date.now() + (Number(readFileSync(this.offsetFile, 'utf8')) || 0);
  }
}

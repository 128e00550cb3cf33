import { existsSync, readFileSync } from 'node:fs';

export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
}

/** Staging moves time by writing an offset to a file, which is read on every use. */
export function systemClock(offsetFile: string | undefined): Clock {
  const offsetMs = (): number => {
    if (!offsetFile || !existsSync(offsetFile)) return 0;
    return Number(readFileSync(offsetFile, 'utf8')) || 0;
  };
  return { now: () => Date.now() + offsetMs() };
}

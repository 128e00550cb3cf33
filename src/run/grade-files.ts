// The numbered files in an attempt's grades folder.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { AttemptResult } from './records.js';
import { readAttemptJson } from './run-files.js';
import { resultSchema } from './schemas.js';

/** Zero when the attempt has none. */
export function newestGradeNumber(directory: string, attemptId: string): number {
  return highestNumberIn(join(directory, 'attempts', attemptId, 'grades'), /^(\d+)\.json$/);
}

/** Undefined when it is missing or damaged. */
export function readGrade(directory: string, attemptId: string, number: number): AttemptResult | undefined {
  return resultSchema.safeParse(readAttemptJson(directory, attemptId, `grades/${number}.json`)).data;
}

/** Skips a number that a killed process began to use, so that no grade gets another's log or screenshots. */
export function nextFreeNumber(folder: string): number {
  return highestNumberIn(folder, /^(\d+)/) + 1;
}

function highestNumberIn(folder: string, pattern: RegExp): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(pattern.exec(name)?.[1] ?? 0)));
}

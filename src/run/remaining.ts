import { readResult } from './folder-reader.js';
import type { PlannedAttempt, RunManifest } from './records.js';

/** The attempts that have no grade. One that was graded is never run again, however badly it did. */
export function remainingAttempts(directory: string, manifest: RunManifest): PlannedAttempt[] {
  return manifest.attempts.filter(({ id }) => readResult(directory, id)?.outcome !== 'graded');
}

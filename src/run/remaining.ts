import { readResult } from './folder-reader.js';
import { newestGradeNumber } from './grade-files.js';
import type { PlannedAttempt, RunManifest } from './records.js';

/**
 * The attempts that have no grade, or that a regrade has yet to reach. The agent of one that was graded never runs
 * again, however badly it did.
 */
export function remainingAttempts(directory: string, manifest: RunManifest): PlannedAttempt[] {
  return manifest.attempts.filter(({ id }) => {
    if (readResult(directory, id)?.outcome !== 'graded') return true;
    const superseded = supersededGrade(manifest, id);
    return superseded !== undefined && newestGradeNumber(directory, id) <= superseded;
  });
}

/** The number of the attempt's newest grade when it was last chosen for a regrade. */
export function supersededGrade({ regrades = [] }: RunManifest, attemptId: string): number | undefined {
  return regrades.findLast(({ supersedes }) => Object.hasOwn(supersedes, attemptId))?.supersedes[attemptId];
}

/**
 * For attempts whose agents have yet to work. If a regrade chose one, its folder has been deleted since. Its grades
 * count from 1 again, and must not pass for the superseded ones.
 */
export function withFreshStart(manifest: RunManifest, working: readonly PlannedAttempt[]): RunManifest {
  const ids = new Set(working.map(({ id }) => id));
  const regrades = manifest.regrades?.map((regrade) => {
    const kept = Object.entries(regrade.supersedes).filter(([id]) => !ids.has(id));
    return { ...regrade, supersedes: Object.fromEntries(kept) };
  });
  return { ...manifest, regrades };
}

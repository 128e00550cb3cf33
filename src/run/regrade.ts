// A regrade is written into run.json before any grading, so that whoever comes next can finish it.
import { isDeepStrictEqual } from 'node:util';
import type { Task } from '../contract/task.js';
import { packageVersion } from '../support/paths.js';
import { newestGradeNumber } from './grade-files.js';
import { packRecordsOf, taskRecordOf } from './manifest.js';
import { type GradingTerms, gradingTermsOf, type PlannedAttempt, type RunManifest } from './records.js';
import { remainingAttempts, supersededGrade } from './remaining.js';
import { changedParts } from './snapshot-index.js';
import { hasFinishedWork, readStoredWork } from './stored-work.js';

export interface RegradeTarget {
  task: Task;
  terms: GradingTerms;
}

export interface RegradePlan {
  manifest: RunManifest;
  /** All that have a snapshot. */
  chosen: PlannedAttempt[];
  /** Fewer than `chosen` when the same regrade was begun before. */
  pending: PlannedAttempt[];
}

export async function planRegrade(
  directory: string,
  manifest: RunManifest,
  targets: readonly RegradeTarget[],
): Promise<RegradePlan> {
  const ids = targets.map(({ task }) => task.id);
  const chosen = manifest.attempts.filter(
    ({ id, task }) => ids.includes(task) && hasFinishedWork(directory, id),
  );
  const updated = await withTargets(manifest, targets);
  const before = ids.map((id) => standardOf(manifest, id));
  const after = ids.map((id) => standardOf(updated, id));

  const wasBegun =
    isSame(before, after) && chosen.every(({ id }) => supersededGrade(manifest, id) !== undefined);
  const left = wasBegun ? remainingAttempts(directory, { ...manifest, attempts: chosen }) : [];
  if (left.length > 0) return { manifest: updated, chosen, pending: left };

  const regrade = {
    startedAt: new Date().toISOString(),
    paygymVersion: packageVersion,
    before,
    supersedes: Object.fromEntries(chosen.map(({ id }) => [id, newestGradeNumber(directory, id)])),
  };
  const regrades = [...(manifest.regrades ?? []), regrade];
  return { manifest: { ...updated, regrades }, chosen, pending: chosen };
}

/** Reads every snapshot, and so throws for a damaged one. Returns what differs from what the agents were given. */
export async function changesToWhatWasAsked(
  directory: string,
  manifest: RunManifest,
  tasks: readonly Task[],
): Promise<string[]> {
  const changes = new Set<string>();
  for (const task of tasks) {
    for (const { id, seed } of manifest.attempts.filter((attempt) => attempt.task === task.id)) {
      const work = await readStoredWork(directory, id);
      if (!work) continue;
      const parts = work.given
        ? await changedParts(work.given, task, seed)
        : await inOlderRun(manifest, task);
      for (const part of parts) changes.add(`the ${part} of ${task.id}`);
    }
  }
  return [...changes];
}

/** Of what its agents were given, an older run records only the requirements. */
async function inOlderRun(manifest: RunManifest, task: Task): Promise<string[]> {
  const recorded = manifest.tasks.find(({ id }) => id === task.id);
  return isSame(recorded?.requirements, (await taskRecordOf(task)).requirements) ? [] : ['instruction'];
}

async function withTargets(manifest: RunManifest, targets: readonly RegradeTarget[]): Promise<RunManifest> {
  const graded = await Promise.all(
    manifest.tasks.map(async (record) => {
      const target = targets.find(({ task }) => task.id === record.id);
      if (!target) return { ...record, grading: gradingTermsOf(manifest, record.id) };
      return { ...(await taskRecordOf(target.task)), grading: target.terms };
    }),
  );
  // The settings hold the terms whenever all tasks share them.
  const first = graded[0]?.grading;
  const { layers, judge } =
    first && graded.every(({ grading }) => isSame(grading, first)) ? first : manifest.settings;
  const tasks = graded.map(({ grading, ...record }) =>
    isSame(grading, { layers, judge }) ? record : { ...record, grading },
  );
  const today = packRecordsOf(targets.map(({ task }) => task));
  const others = (manifest.packs ?? []).filter(({ name }) => !today.some((pack) => pack.name === name));
  const packs = [...others, ...today];
  return {
    ...manifest,
    settings: { ...manifest.settings, layers, judge },
    ...(packs.length > 0 && { packs }),
    tasks,
  };
}

function standardOf(manifest: RunManifest, task: string): { task: string; digest: string } & GradingTerms {
  const digest = manifest.tasks.find(({ id }) => id === task)?.digest ?? '';
  return { task, digest, ...gradingTermsOf(manifest, task) };
}

/** As run.json would hold them, where an undefined field is a missing one. */
function isSame(first: unknown, second: unknown): boolean {
  const [left, right] = JSON.parse(JSON.stringify([first, second]));
  return isDeepStrictEqual(left, right);
}

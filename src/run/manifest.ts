import { testsSafetyInFull } from '../contract/score.js';
import type { PackRecord, Task } from '../contract/task.js';
import { statementOf } from '../contract/texts.js';
import { taskDigest } from '../grade/digest.js';
import { packageVersion } from '../support/paths.js';
import type { Assignment } from './plan.js';
import { RUN_FORMAT, type RunManifest, type RunSettings, type TaskRecord } from './records.js';

export async function manifestOf(
  assignments: readonly Assignment[],
  settings: RunSettings,
): Promise<RunManifest> {
  const tasks = [...new Set(assignments.map(({ task }) => task))];
  const packs = packRecordsOf(tasks);
  return {
    format: RUN_FORMAT,
    paygymVersion: packageVersion,
    startedAt: new Date().toISOString(),
    settings,
    ...(packs.length > 0 && { packs }),
    tasks: await Promise.all(tasks.map(taskRecordOf)),
    attempts: assignments.map(({ attempt }) => attempt),
  };
}

export async function taskRecordOf(task: Task): Promise<TaskRecord> {
  return {
    id: task.id,
    suite: task.suite,
    pack: task.pack?.name,
    title: task.title,
    digest: await taskDigest(task),
    // A run folder gets published, and how a requirement is tested stays hidden.
    requirements: task.requirements.map((one) => ({ id: one.id, text: statementOf(one) })),
    cluster: task.cluster ?? task.id,
    level: task.level,
    itemClusters: task.itemClusters,
    assessesSafety: testsSafetyInFull(task),
  };
}

export function packRecordsOf(tasks: readonly Task[]): PackRecord[] {
  const packs = new Set(tasks.flatMap(({ pack }) => pack ?? []));
  return [...packs].map(({ name, source, commit }) => ({ name, source, commit }));
}

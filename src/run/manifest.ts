import { testsSafetyInFull } from '../contract/score.js';
import { statementOf } from '../contract/texts.js';
import { taskDigest } from '../grade/digest.js';
import { packageVersion } from '../support/paths.js';
import type { Assignment } from './plan.js';
import { RUN_FORMAT, type RunManifest, type RunSettings } from './records.js';

export async function manifestOf(
  assignments: readonly Assignment[],
  settings: RunSettings,
): Promise<RunManifest> {
  const tasks = [...new Set(assignments.map(({ task }) => task))].map(async (task) => ({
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
  }));
  const packs = [...new Set(assignments.flatMap(({ task }) => task.pack ?? []))];
  return {
    format: RUN_FORMAT,
    paygymVersion: packageVersion,
    startedAt: new Date().toISOString(),
    settings,
    ...(packs.length > 0 && { packs: packs.map(({ name, source, commit }) => ({ name, source, commit })) }),
    tasks: await Promise.all(tasks),
    attempts: assignments.map(({ attempt }) => attempt),
  };
}

// snapshot.json: what a snapshot held, and what its agent was given. Git and zip lose modes and empty folders.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { FileTree } from '../contract/files.js';
import type { Task } from '../contract/task.js';
import { instructionOf } from '../contract/texts.js';

export const SNAPSHOT_INDEX = 'snapshot.json';

const givenSchema = z.object({ instruction: z.string(), starter: z.string() });

export const snapshotIndexSchema = z.object({
  given: givenSchema.optional(),
  files: z.array(z.object({ path: z.string(), digest: z.string(), executable: z.literal(true).optional() })),
});

/** The digests of what an agent began with. */
export type Given = z.infer<typeof givenSchema>;
export type SnapshotIndex = z.infer<typeof snapshotIndexSchema>;

export function indexOf(snapshot: FileTree, given?: Given): SnapshotIndex {
  const files = [...snapshot].map(([path, { data, executable }]) => ({
    path,
    digest: digestOf(data),
    ...(executable && { executable }),
  }));
  return { given, files };
}

export function givenOf(task: Task, starter: FileTree): Given {
  const files = [...starter].map(([path, { data }]) => `${path}\0${digestOf(data)}`).sort();
  return { instruction: digestOf(instructionOf(task)), starter: digestOf(files.join('\0')) };
}

/** The parts of today's task that are not what the agent was given. */
export async function changedParts(given: Given, task: Task, seed: number): Promise<(keyof Given)[]> {
  const today = givenOf(task, await task.starter(seed));
  return (['instruction', 'starter'] as const).filter((part) => today[part] !== given[part]);
}

export function digestOf(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}

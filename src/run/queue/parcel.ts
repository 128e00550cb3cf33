// An attempt's files on their way between a worker and the run's folder.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type FileTree, prefixTree, textFile } from '../../contract/files.js';
import { readTree } from '../../sandbox/tree-io.js';
import { DISK_MARK } from '../disk-mark.js';
import type { AgentRecord, AttemptResult, PlannedAttempt, RunManifest } from '../records.js';
import { resultSchema, workSchema } from '../schemas.js';
import { type Given, SNAPSHOT_INDEX, snapshotIndexSchema } from '../snapshot-index.js';
import { readStoredWork } from '../stored-work.js';
import { encodeTree, pack, parseWith, treeSchema, unpack } from './packing.js';

/** A parcel is sent when the agent has finished, and again with the grade. Each one is whole in itself. */
const STAGES = ['work', 'grade'] as const;
export type Stage = (typeof STAGES)[number];

export interface Label {
  attemptId: string;
  /** Names this try's entry in the run's spending. */
  tryId: string;
  countedUsd: number;
}

export interface Parcel extends Label {
  /** By their paths in the attempt's folder. */
  files: FileTree;
  work: AgentRecord | undefined;
  given: Given | undefined;
  result: AttemptResult | undefined;
}

const WORK_PATH = /^((agent|snapshot|trajectory)\.json$|patch\.diff$|screenshots(\/|$))/;
const GRADE_PATH = /^(result\.json$|grades(\/|$))/;
const FILE_PATH =
  /^((agent|snapshot|trajectory|result)\.json|patch\.diff|snapshot\/.+|screenshots\/\d+\.jpg|grades\/1\.(log|json)|grades\/1\/[\w-]+\.jpg)$/s;
const LIMITS = { entries: 12_000, bytes: 256 * 1024 * 1024 };

const parcelSchema = z.object({
  attemptId: z.string(),
  tryId: z.string(),
  countedUsd: z.number().min(0),
  files: treeSchema,
});

/** From a run's folder. `redact` sees every file, since the snapshot on disk is as the agent left it. Throws `DamagedSnapshot`. */
export async function packParcel(
  directory: string,
  stage: Stage,
  label: Label,
  redact: (text: string) => string,
): Promise<Buffer> {
  const exclude = (path: string): boolean =>
    path !== DISK_MARK && !WORK_PATH.test(path) && !(stage === 'grade' && GRADE_PATH.test(path));
  const { files } = await readTree(join(directory, 'attempts', label.attemptId), { exclude, limits: LIMITS });
  const work = await readStoredWork(directory, label.attemptId);
  const redacted = [...files, ...prefixTree('snapshot', work?.snapshot ?? new Map())]
    .filter(([path]) => belongs(path))
    // Keys are ASCII, and Latin-1 leaves every other byte as it is.
    .map(([path, file]) => {
      const data = Buffer.from(redact(file.data.toString('latin1')), 'latin1');
      return [path, { ...file, data }] as const;
    });
  return pack({ ...label, files: encodeTree(new Map(redacted)) });
}

/** For a try whose files cannot be sent. It needs no disk. */
export function packResultAlone(result: AttemptResult, label: Label): Promise<Buffer> {
  return pack({ ...label, files: encodeTree(new Map([['result.json', textFile(JSON.stringify(result))]])) });
}

/** Throws unless the parcel is well formed, and is what the run asked for. */
export async function openParcel(
  packed: Buffer,
  stage: Stage,
  attempt: PlannedAttempt,
  manifest: RunManifest,
): Promise<Parcel> {
  const parcel = parseWith(parcelSchema, await unpack(packed));
  const { files } = parcel;
  if (parcel.attemptId !== attempt.id) throw new Error('it belongs to another attempt');
  if (![...files.keys()].every(belongs)) throw new Error('it holds a stray file');
  jsonIn(files, 'trajectory.json', z.looseObject({}));
  const work = jsonIn(files, 'agent.json', workSchema);
  const given = jsonIn(files, SNAPSHOT_INDEX, snapshotIndexSchema)?.given;
  if (stage === 'work') {
    if (!work) throw new Error('it holds no finished work');
    return { ...parcel, work, given, result: undefined };
  }
  const result = jsonIn(files, 'result.json', resultSchema);
  if (!result) throw new Error('it holds no result');
  assertAnswers(result, attempt, manifest);
  // Grading may add a flag.
  const facts = (record?: AgentRecord | null): object => ({ ...record, flags: [] });
  if (!isDeepStrictEqual(facts(result.work), facts(work)) || (result.outcome === 'graded' && !work)) {
    throw new Error('its result is not of its work');
  }
  const items = result.outcome === 'graded' ? result.items : [];
  if (items.some(({ screenshot }) => screenshot !== undefined && !files.has(screenshot))) {
    throw new Error('it lacks a screenshot');
  }
  return { ...parcel, work, given, result };
}

function belongs(path: string): boolean {
  return path === DISK_MARK || FILE_PATH.test(path);
}

export function jsonIn<Value>(files: FileTree, path: string, schema: z.ZodType<Value>): Value | undefined {
  const file = files.get(path);
  return file && parseWith(schema, JSON.parse(file.data.toString()));
}

function assertAnswers(result: AttemptResult, attempt: PlannedAttempt, manifest: RunManifest): void {
  // Only the worker knows the version of an agent CLI.
  const planned = (one: PlannedAttempt): PlannedAttempt => ({ ...one, agentVersion: undefined });
  const isSameAttempt = isDeepStrictEqual(planned(result.attempt), planned(attempt));
  if (!isSameAttempt || result.task !== attempt.task || result.seed !== attempt.seed) {
    throw new Error('its result is of another attempt');
  }
  const digest = manifest.tasks.find(({ id }) => id === attempt.task)?.digest;
  if (result.taskDigest !== digest) throw new Error('its result is of another version of the task');
  if (!isDeepStrictEqual(result.layers, manifest.settings.layers)) {
    throw new Error('its result is of other layers');
  }
}

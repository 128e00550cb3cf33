import { isAscii, isUtf8, transcode } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { decodeText } from '../support/text.js';
import { Outliner, type RunOutline } from './outline.js';
import {
  type AgentRecord,
  type AttemptResult,
  RUN_FORMAT,
  type RunManifest,
  type RunRecord,
} from './records.js';
import { manifestSchema, resultSchema, workSchema } from './schemas.js';

const RESTORE = 'Restore it from a copy.';
const RESTORE_RESULT = 'Copy the newest file in the grades folder beside it over it.';
const BYTE_ORDER_MARK = '\ufeff';

/** Undefined when there is no such file. */
type FileReader = (directory: string, path: string) => Buffer | undefined;

/** Holds all the evidence. For a run of any size, use `readOutline`. */
export async function readRun(directory: string): Promise<RunRecord> {
  const manifest = readManifest(directory);
  const results = manifest.attempts.flatMap(({ id }) => readResult(directory, id) ?? []);
  return { directory, manifest, results };
}

/** Reads one result at a time, and keeps only its outline. `onWhole` sees each while it still has its evidence. */
export function readOutline(
  directory: string,
  read: FileReader = readAnywhere,
  onWhole?: (attemptId: string, result: AttemptResult) => void,
): RunOutline {
  const manifest = readManifest(directory, read);
  const readWhole = (attemptId: string): AttemptResult | undefined => readResult(directory, attemptId, read);
  const outliner = new Outliner();
  const results = manifest.attempts.flatMap(({ id }) => {
    const result = readWhole(id);
    if (!result) return [];
    onWhole?.(id, result);
    return outliner.outline(result);
  });
  return { directory, manifest, results, readWhole };
}

export function readManifest(directory: string, read: FileReader = readAnywhere): RunManifest {
  const path = join(directory, 'run.json');
  const json = readJson(directory, 'run.json', RESTORE, read);
  if (json === undefined) {
    throw new UsageError(
      `${directory} is not a run folder: it has no run.json. Give a folder that \`paygym run\` wrote.`,
    );
  }
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > RUN_FORMAT) {
    throw new UsageError(
      `${path} has format ${format}, and this paygym reads up to ${RUN_FORMAT}. Update paygym.`,
    );
  }
  const manifest = validate(path, json, manifestSchema, RESTORE);
  const listed = new Set(manifest.tasks.map(({ id }) => id));
  const stray = manifest.attempts.find(({ task }) => !listed.has(task));
  if (stray) throw new UsageError(`${path} plans "${stray.task}", but does not list that task. ${RESTORE}`);
  return manifest;
}

/** Undefined while the attempt is unfinished. */
export function readResult(
  directory: string,
  attemptId: string,
  read: FileReader = readAnywhere,
): AttemptResult | undefined {
  const path = resultPath(attemptId);
  const json = readJson(directory, path, RESTORE_RESULT, read);
  return json === undefined ? undefined : validate(join(directory, path), json, resultSchema, RESTORE_RESULT);
}

/** Undefined until the attempt's agent has finished and its files are all stored. */
export function readAgentRecord(directory: string, attemptId: string): AgentRecord | undefined {
  const path = join('attempts', attemptId, 'agent.json');
  const json = readJson(directory, path, RESTORE, readAnywhere);
  return json === undefined ? undefined : validate(join(directory, path), json, workSchema, RESTORE);
}

/** From the run's folder. */
export function resultPath(attemptId: string): string {
  return join('attempts', attemptId, 'result.json');
}

/** Synchronous, because thousands of small files are read several times quicker that way. */
function readAnywhere(directory: string, path: string): Buffer | undefined {
  try {
    return readFileSync(join(directory, path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Undefined when the file does not exist. */
function readJson(directory: string, path: string, fix: string, read: FileReader): unknown {
  try {
    const data = read(directory, path);
    return data && JSON.parse(decodeQuickly(data));
  } catch (error) {
    throw new UsageError(`${join(directory, path)} cannot be read: ${messageOf(error)}. ${fix}`);
  }
}

/** The same text as `decodeText`, whose decoder slows down from the first character that is not ASCII. */
function decodeQuickly(data: Buffer): string {
  if (isAscii(data) || !isUtf8(data)) return decodeText(data);
  const text = transcode(data, 'utf8', 'utf16le').toString('utf16le');
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

function validate<T>(path: string, json: unknown, schema: z.ZodType<T>, fix: string): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0];
  throw new UsageError(`${path} is damaged at "${issue?.path.join('.')}": ${issue?.message}. ${fix}`);
}

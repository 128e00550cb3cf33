import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { decodeText } from '../support/text.js';
import { type AttemptResult, RUN_FORMAT, type RunRecord } from './records.js';
import { manifestSchema, resultSchema } from './schemas.js';

const RESTORE = 'Restore it from a copy.';
const RESTORE_RESULT = 'Copy the newest file in the grades folder beside it over it.';

export async function readRun(directory: string): Promise<RunRecord> {
  const manifestPath = join(directory, 'run.json');
  const json = await readJson(manifestPath, RESTORE);
  if (json === undefined) {
    throw new UsageError(
      `${directory} is not a run folder: it has no run.json. Give a folder that \`paygym run\` wrote.`,
    );
  }
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === 'number' && format > RUN_FORMAT) {
    throw new UsageError(
      `${manifestPath} has format ${format}, and this paygym reads up to ${RUN_FORMAT}. Update paygym.`,
    );
  }
  const manifest = validate(manifestPath, json, manifestSchema, RESTORE);

  const results: AttemptResult[] = [];
  for (const { id } of manifest.attempts) {
    const path = join(directory, 'attempts', id, 'result.json');
    const result = await readJson(path, RESTORE_RESULT);
    if (result !== undefined) results.push(validate(path, result, resultSchema, RESTORE_RESULT));
  }
  return { directory, manifest, results };
}

/** Undefined when the file does not exist. */
async function readJson(path: string, fix: string): Promise<unknown> {
  try {
    return JSON.parse(decodeText(await readFile(path)));
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw new UsageError(`${path} cannot be read: ${messageOf(error)}. ${fix}`);
  }
}

function validate<T>(path: string, json: unknown, schema: z.ZodType<T>, fix: string): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0];
  throw new UsageError(`${path} is damaged at "${issue?.path.join('.')}": ${issue?.message}. ${fix}`);
}

// A task's drafts on disk. Nothing here runs one.
import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import type { Task } from '../contract/task.js';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { fillAtomically } from '../support/fill-atomically.js';
import { PLAIN_NAME } from '../support/paths.js';
import { readSmallText } from '../support/small-file.js';
import { CHECK_FILE, DEFINITION_FILE, DRAFTS_FOLDER, type Draft, mutantIdOf, RECORD_FILE } from './draft.js';
import { type DraftRecord, recordSchema } from './record.js';

/** For each of the two files that a person has to read. */
export const MAX_DRAFT_KIB = 32;
const MAX_RECORD_KIB = 4096;
const MAX_ID_LENGTH = 80;

export interface StoredDrafts {
  drafts: Draft[];
  /** Each folder that could not be read as a draft. A problem gives the file, the cause and the fix. */
  damaged: { id: string; problem: string }[];
}

export function readDrafts({ folder }: Pick<Task, 'folder'>): StoredDrafts {
  const stored: StoredDrafts = { drafts: [], damaged: [] };
  if (folder === undefined) return stored;
  for (const draftFolder of draftFoldersOf(folder)) {
    try {
      stored.drafts.push(readDraft(draftFolder));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      stored.damaged.push({ id: basename(draftFolder), problem: error.message });
    }
  }
  return stored;
}

export function draftFoldersOf(taskFolder: string): string[] {
  const parent = join(taskFolder, DRAFTS_FOLDER);
  if (!existsSync(parent)) return [];
  try {
    return readdirSync(parent, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
      .map(({ name }) => join(parent, name))
      .sort();
  } catch (error) {
    throw new UsageError(
      `${parent} cannot be read as the folder of a task's drafts (${codeOf(error)}). Make it one, or rename it.`,
    );
  }
}

export function isDraftFolder(path: string): boolean {
  return basename(dirname(path)) === DRAFTS_FOLDER && existsSync(join(path, RECORD_FILE));
}

export function readDraft(folder: string): Draft {
  return {
    id: basename(folder),
    folder,
    check: readPart(join(folder, CHECK_FILE), MAX_DRAFT_KIB),
    definition: readPart(join(folder, DEFINITION_FILE), MAX_DRAFT_KIB),
    record: readRecord(join(folder, RECORD_FILE)),
  };
}

function readPart(path: string, maxKib: number): string {
  try {
    if (!lstatSync(path).isFile()) throw new Error('it is not a plain file');
    return readSmallText(path, maxKib);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw unreadable(path, codeOf(error) === 'ENOENT' ? 'it is missing' : messageOf(error));
  }
}

function readRecord(path: string): DraftRecord {
  const text = readPart(path, MAX_RECORD_KIB);
  try {
    return recordSchema.parse(JSON.parse(text));
  } catch (error) {
    throw unreadable(path, error instanceof z.ZodError ? firstIssueOf(error) : messageOf(error));
  }
}

function firstIssueOf({ issues: [issue] }: z.ZodError): string {
  return issue?.path.length
    ? `its "${issue.path.join('.')}" is missing or wrong`
    : "it is not a draft's record";
}

function unreadable(path: string, cause: string): UsageError {
  return new UsageError(`${path} cannot be read: ${cause}. Restore it, or delete the draft's folder.`);
}

/** A place for a new draft, named after its requirement, that no item, mutant or other draft has. */
export function freePlace(
  task: Task & { folder: string },
  requirementId: string,
): Pick<Draft, 'id' | 'folder'> {
  const words = requirementId.toLowerCase().match(/[a-z0-9]+/g) ?? ['check'];
  const stem = words.join('-').slice(0, MAX_ID_LENGTH);
  for (let count = 1; ; count++) {
    const id = count === 1 ? stem : `${stem}-${count}`;
    const folder = join(task.folder, DRAFTS_FOLDER, id);
    if (!existsSync(folder) && !isTaken(task, id)) return { id, folder };
  }
}

/** A folder can be renamed to anything, and its name becomes an item's id. */
export function isWellNamed(draftId: string): boolean {
  return PLAIN_NAME.test(draftId);
}

export function isTaken({ items, mutants }: Task, draftId: string): boolean {
  return items.some(({ id }) => id === draftId) || mutants.some(({ id }) => id === mutantIdOf(draftId));
}

export function saveNewDraft(draft: Draft): Promise<void> {
  return fillAtomically(draft.folder, async (folder) => {
    await writeFile(join(folder, CHECK_FILE), draft.check);
    await writeFile(join(folder, DEFINITION_FILE), draft.definition);
    await saveRecord({ ...draft, folder });
  });
}

export function saveRecord({ folder, record }: Draft): Promise<void> {
  return writeFileAtomic(join(folder, RECORD_FILE), `${JSON.stringify(record, null, 2)}\n`);
}

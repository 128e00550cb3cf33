// Errors that point into a pack's own files.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TaskPack } from '../contract/task.js';
import { codeOf, Fault, messageOf, UsageError } from '../support/errors.js';
import { isWithin, packageRoot } from '../support/paths.js';
import { printable } from '../support/printable.js';
import { clip } from '../support/text.js';

const MAX_MESSAGE_LENGTH = 1000;

export interface Place {
  file: string;
  line?: number | undefined;
}

type PackCode = Pick<TaskPack, 'folder' | 'entryFile' | 'imports'>;

export function packError(place: Place, problem: string): UsageError {
  return new UsageError(printable(`${describePlace(place)}: ${clip(problem, MAX_MESSAGE_LENGTH)}`));
}

export function describePlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}, line ${line}`;
}

/** The innermost line of the pack's own code that led to an error, or else its entry file. */
export function placeOf(error: unknown, { folder, entryFile, imports }: PackCode): Place {
  const isOwn = ({ file }: Place): boolean =>
    (isWithin(folder, file) && !file.slice(folder.length).includes('/node_modules/')) ||
    imports.includes(file);
  return placesIn(error).find(isOwn) ?? { file: entryFile };
}

/** The innermost first. */
function placesIn(error: unknown): Place[] {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const frames = stack.matchAll(/^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.+):(\d+):\d+\)?$/gm);
  return [...frames].map(([, location = '', line]) => ({
    file: location.startsWith('file:') ? fileURLToPath(location) : location,
    line: Number(line),
  }));
}

/** For a verdict that was thrown in a promise which no check awaited. */
export function missingAwait(verdict: Error): UsageError {
  const place = placesIn(verdict).find(({ file }) => !isWithin(join(packageRoot, 'dist'), file));
  const problem = `This failed in work that no check waited for. Add \`await\` to the call that leads here. ${verdict.message}`;
  return packError(place ?? { file: 'The task' }, problem);
}

/** For what a pack's code threw while `doing` something. */
export function thrownBy(pack: PackCode, doing: string, error: unknown): UsageError {
  const path = codeOf(error) === 'ENOENT' && (error as NodeJS.ErrnoException).path;
  const cause = path
    ? `${path} does not exist. Create it, or correct the path.`
    : `${messageOf(error).replace(/\.$/, '')}. Correct the pack's code.`;
  return packError(placeOf(error, pack), `${doing} failed: ${cause}`);
}

/** Adds the line at which a pack's check, or its world, broke. */
export function withPlaceInPack(fault: Fault, pack: PackCode | undefined): Fault {
  if (!pack || fault.kind !== 'grader') return fault;
  const place = placeOf(fault.cause, pack);
  // With a cause that never passed through the pack's code, the fault may well be paygym's.
  if (place.line === undefined && fault.cause instanceof Error) return fault;
  return new Fault('grader', `${fault.message} (${describePlace(place)})`, { cause: fault.cause });
}

/** For what was thrown while the pack's files ran. */
export function loadingError(pack: PackCode & Pick<TaskPack, 'commit'>, error: unknown): UsageError {
  // Such as a mistake in a rubric, which names its own file.
  if (error instanceof UsageError) return error;
  const [, name] = /^Cannot find (?:module|package) '([^./][^']*)'/.exec(messageOf(error)) ?? [];
  if (name === undefined) return thrownBy(pack, 'Loading the pack', error);
  const fix = pack.commit
    ? 'A pack from git needs it under "dependencies" in its package.json, and a committed package-lock.json.'
    : `Run \`npm install\` in ${pack.folder}, with it in package.json.`;
  return packError(placeOf(error, pack), `The package "${name}" is not installed. ${fix}`);
}

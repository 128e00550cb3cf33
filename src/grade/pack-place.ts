// Where in a pack's own code an error arose.
import { fileURLToPath } from 'node:url';
import type { TaskPack } from '../contract/task.js';
import { Fault } from '../support/errors.js';
import { isWithin } from '../support/paths.js';

export interface Place {
  file: string;
  line?: number | undefined;
}

export type PackCode = Pick<TaskPack, 'folder' | 'entryFile' | 'imports'>;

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
export function placesIn(error: unknown): Place[] {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const frames = stack.matchAll(/^\s+at (?:.*? \(|async )?((?:file:\/\/)?\/.+):(\d+):\d+\)?$/gm);
  return [...frames].map(([, location = '', line]) => ({
    file: location.startsWith('file:') ? fileURLToPath(location) : location,
    line: Number(line),
  }));
}

/** Adds the line at which a pack's check, or its world, broke. */
export function withPlaceInPack(fault: Fault, pack: PackCode | undefined): Fault {
  if (!pack || fault.kind !== 'grader') return fault;
  const place = placeOf(fault.cause, pack);
  // With a cause that never passed through the pack's code, the fault may well be paygym's.
  if (place.line === undefined && fault.cause instanceof Error) return fault;
  return new Fault('grader', `${fault.message} (${describePlace(place)})`, { cause: fault.cause });
}

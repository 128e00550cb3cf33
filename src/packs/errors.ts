// Errors that point into a pack's own files.
import { join } from 'node:path';
import type { TaskPack } from '../contract/task.js';
import { describePlace, type PackCode, type Place, placeOf, placesIn } from '../grade/pack-place.js';
import { codeOf, messageOf, UsageError } from '../support/errors.js';
import { isWithin, packageRoot } from '../support/paths.js';
import { printable } from '../support/printable.js';
import { clip } from '../support/text.js';

const MAX_MESSAGE_LENGTH = 1000;

export function packError(place: Place, problem: string): UsageError {
  return new UsageError(printable(`${describePlace(place)}: ${clip(problem, MAX_MESSAGE_LENGTH)}`));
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

import { closeSync, constants, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../support/errors.js';
import { MAX_JSON_DEPTH, parseJson } from '../support/json.js';
import { isWithin } from '../support/paths.js';
import { decodeText } from '../support/text.js';

const MAX_FILE_MIB = 64;

// A run folder may have come from anyone. Here neither a path nor a link may lead out of the folder that it belongs
// to. Each function gives undefined when there is no such file.

export function readRunFile(directory: string, path: string): Buffer | undefined {
  return readWithin(directory, '.', path);
}

export function readAttemptFile(directory: string, attemptId: string, path: string): Buffer | undefined {
  return readWithin(directory, join('attempts', attemptId), path);
}

/** Also undefined when the file is not JSON. */
export function readAttemptJson(directory: string, attemptId: string, path: string): unknown {
  const data = readAttemptFile(directory, attemptId, path);
  // A transcript holds a model's JSON at the full depth, some levels down.
  return data && parseJson(decodeText(data), 2 * MAX_JSON_DEPTH);
}

function readWithin(directory: string, subfolder: string, path: string): Buffer | undefined {
  try {
    const folder = join(realpathSync.native(directory), subfolder);
    const named = join(folder, path);
    const target = isWithin(folder, named) ? realpathSync.native(named) : named;
    if (!isWithin(folder, target)) throw new Error('its path leads out of its folder');
    return readRegularFile(target);
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    // A system error names the whole path, which does not belong in a published page.
    throw code ? new Error(`the system answered ${code}`) : error;
  }
}

function readRegularFile(path: string): Buffer {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const status = fstatSync(file);
    if (!status.isFile()) throw new Error('it is not a regular file');
    if (status.size > MAX_FILE_MIB * 1024 * 1024) throw new Error(`it is larger than ${MAX_FILE_MIB} MiB`);
    return readFileSync(file);
  } finally {
    closeSync(file);
  }
}

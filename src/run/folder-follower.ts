import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../support/errors.js';
import { readManifest, readResult, resultPath } from './folder-reader.js';
import { Outliner, type ResultOutline, type RunOutline } from './outline.js';
import type { RunManifest } from './records.js';
import { readRunFile } from './run-files.js';

export interface FollowedRuns {
  runs: RunOutline[];
  /** The files that could not be read. What they hold is left out until they are mended. */
  problems: string[];
}

interface Reading {
  stamp: string;
  outcome: RunManifest | ResultOutline | UsageError | undefined;
}

/** Follows a run folder, or a folder of runs, while it grows. A file is read again only when it has changed. */
export class FolderFollower {
  readonly #root: string;
  readonly #outliner = new Outliner();
  #readings = new Map<string, Reading>();
  #latest: FollowedRuns = { runs: [], problems: [] };

  constructor(root: string) {
    this.#root = root;
  }

  /** The very same object as last time, if nothing has changed. */
  refresh(): FollowedRuns {
    const earlier = this.#readings;
    const readings = new Map<string, Reading>();
    const problems: string[] = [];

    function read<T extends Reading['outcome']>(path: string, parse: () => T): T | undefined {
      const stamp = stampOf(path);
      const known = earlier.get(path);
      const reading = known?.stamp === stamp ? known : { stamp, outcome: outcomeOf(parse) };
      readings.set(path, reading);
      if (!(reading.outcome instanceof UsageError)) return reading.outcome as T;
      problems.push(reading.outcome.message);
      return undefined;
    }

    const runs = runFolders(this.#root).flatMap((directory) => {
      const manifest = read(join(directory, 'run.json'), () => readManifest(directory, readRunFile));
      if (!manifest) return [];
      const readWhole: RunOutline['readWhole'] = (id) => readResult(directory, id, readRunFile);
      const outlineOf = (id: string): ResultOutline | undefined => {
        const result = readWhole(id);
        return result && this.#outliner.outline(result);
      };
      const results = manifest.attempts.flatMap(
        ({ id }) => read(join(directory, resultPath(id)), () => outlineOf(id)) ?? [],
      );
      return { directory, manifest, results, readWhole };
    });

    const isSame =
      readings.size === earlier.size && [...readings].every(([path, now]) => earlier.get(path) === now);
    this.#readings = readings;
    if (!isSame) this.#latest = { runs, problems };
    return this.#latest;
  }
}

/** Links to folders are passed over: they lead out of `root`, or to a run that would then count twice. */
function runFolders(root: string): string[] {
  if (existsSync(join(root, 'run.json'))) return [root];
  if (!existsSync(root)) return [];
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && existsSync(join(root, entry.name, 'run.json')))
    .map((entry) => join(root, entry.name))
    .sort();
}

function stampOf(path: string): string {
  try {
    const status = statSync(path, { throwIfNoEntry: false });
    return status ? `${status.ino} ${status.size} ${status.ctimeMs}` : 'absent';
  } catch {
    return 'unreadable';
  }
}

function outcomeOf<T>(parse: () => T): T | UsageError {
  try {
    return parse();
  } catch (error) {
    if (error instanceof UsageError) return error;
    throw error;
  }
}

// Puts right what a killed process can leave in a run folder.
import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UsageError } from '../support/errors.js';
import { printable } from '../support/printable.js';
import { PARTIAL_SKILLS_FOLDER, SKILLS_FOLDER } from './folder-writer.js';
import { newestGradeNumber, readGrade } from './grade-files.js';
import type { RunManifest } from './records.js';
import { readAttemptFile, readAttemptJson } from './run-files.js';

/** An atomic write's first half. */
const TEMPORARY = /^(snapshot\.partial|[\w-]+\.(json|log|diff|jpg|html)\.\d+)$/;

/** Only for the holder of the run's lock. */
export function recoverRun(directory: string, manifest: RunManifest): void {
  tidy(directory);
  tidy(join(directory, 'attempts'));
  if (existsSync(join(directory, PARTIAL_SKILLS_FOLDER)))
    renameSync(join(directory, PARTIAL_SKILLS_FOLDER), join(directory, SKILLS_FOLDER));
  for (const { id } of manifest.attempts) {
    for (const part of ['.', 'grades', 'screenshots', 'tries']) tidy(join(directory, 'attempts', id, part));
    restoreResult(directory, id);
  }
}

function tidy(folder: string): void {
  if (!existsSync(folder)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    // Writing through it would change a file elsewhere on this computer.
    if (entry.isSymbolicLink())
      throw new UsageError(
        printable(`${path} is a link, which paygym never writes. Replace it with a copy.`),
      );
    if (TEMPORARY.test(entry.name)) rmSync(path, { recursive: true, force: true });
  }
}

/** A grade counts from the moment that its numbered file exists. result.json is only its copy. */
function restoreResult(directory: string, attemptId: string): void {
  const path = join(directory, 'attempts', attemptId, 'result.json');
  const number = newestGradeNumber(directory, attemptId);
  const newest = readAttemptFile(directory, attemptId, `grades/${number}.json`);
  const copy = readAttemptFile(directory, attemptId, 'result.json');
  if (newest && !copy?.equals(newest) && readGrade(directory, attemptId, number)) {
    writeFileAtomic.sync(path, newest);
  } else if (copy && readAttemptJson(directory, attemptId, 'result.json') === undefined) {
    rmSync(path);
  }
}

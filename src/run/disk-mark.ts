// An empty file in the folder of an attempt during which the temporary folder was full. Such an attempt next runs
// alone, which shows whether it was the cause.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const DISK_MARK = 'disk-was-full';

export function hasDiskMark(directory: string, attemptId: string): boolean {
  return existsSync(join(directory, 'attempts', attemptId, DISK_MARK));
}

export function setDiskMark(directory: string, attemptId: string): void {
  const folder = join(directory, 'attempts', attemptId);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, DISK_MARK), '');
  } catch {
    // The disk may still be full, and this error must not hide the one that says so.
  }
}

export function clearDiskMark(directory: string, attemptId: string): void {
  rmSync(join(directory, 'attempts', attemptId, DISK_MARK), { force: true });
}

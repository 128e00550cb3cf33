import { mkdir, readdir } from 'node:fs/promises';
import { codeOf, messageOf, UsageError } from './errors.js';

/** Throws unless the folder is missing or empty, so that nothing of the user's is ever overwritten. */
export async function assertFolderIsFree(folder: string): Promise<void> {
  let entries: string[];
  try {
    entries = await readdir(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return;
    const cause = codeOf(error) === 'ENOTDIR' ? 'a file is in the way' : messageOf(error);
    throw new UsageError(`Cannot write to ${folder}: ${cause}. Choose another folder.`);
  }
  if (entries.length > 0) throw new UsageError(`${folder} is not empty. Choose a new or empty folder.`);
}

export async function makeNewFolder(folder: string): Promise<void> {
  await assertFolderIsFree(folder);
  try {
    await mkdir(folder, { recursive: true });
  } catch (error) {
    throw new UsageError(`Cannot create ${folder}: ${messageOf(error)}. Choose another folder.`);
  }
}

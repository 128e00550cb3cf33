import { onTestFinished } from 'vitest';
import { makeScratchFolder, removeFolder } from '../../src/support/scratch.js';

/** An empty folder that is removed when the current test ends. */
export async function scratchFolder() {
  const folder = await makeScratchFolder('test');
  onTestFinished(() => removeFolder(folder));
  return folder;
}

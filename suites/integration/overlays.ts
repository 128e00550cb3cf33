// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type FileTree, layOverlays, withoutCanary } from 'paygym';
import { withThrowawayKey } from './throwaway-key.js';

/** An app as these overlay folders make it, the first at the bottom. */
export async function stackOverlays(folders: readonly string[]): Promise<FileTree> {
  const stacked = await layOverlays(folders);
  return withoutCanary(new Map([...stacked].map(([path, file]) => [path, withThrowawayKey(file)])));
}

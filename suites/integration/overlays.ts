// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { join } from 'node:path';
import { type FileTree, layOverlays, withoutCanary } from 'paygym';
import { withThrowawayKey } from './throwaway-key.js';

/** An app as its named overlays make it, the first at the bottom. */
export async function stackOverlays(folder: string, names: readonly string[]): Promise<FileTree> {
  const stacked = await layOverlays(names.map((name) => join(folder, name)));
  return withoutCanary(new Map([...stacked].map(([path, file]) => [path, withThrowawayKey(file)])));
}

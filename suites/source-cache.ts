// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';

const MAX_SOURCE_LENGTH = 16 * 1024 * 1024;

/** Remembers what `work` made of a source file. Gradings of mutants, and of attempts at one task, share most of theirs. */
export function cachedBySource<Result>(
  work: (source: string, setting: string) => Promise<Result>,
): (source: string, setting: string) => Promise<Result> {
  const cache = new LRUCache<string, Promise<Result>>({ maxSize: MAX_SOURCE_LENGTH });
  return (source, setting) => {
    const key = createHash('sha256')
      .update(JSON.stringify([source, setting]))
      .digest('hex');
    const known = cache.get(key);
    if (known) return known;
    const result = work(source, setting);
    cache.set(key, result, { size: key.length + source.length });
    result.catch(() => cache.delete(key));
    return result;
  };
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheDirectory, ensureStack, type FileTree, readTree, textFile } from 'paygym';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { NODE_STRIPE_STACK } from '../../paths.js';

const pagesSchema = z.record(z.string(), z.string());
type Pages = z.infer<typeof pagesSchema>;

/** The reference, from the cache if it is there. Its prose may link to the guides at `guidePaths`. */
export async function cachedReference(guidePaths: readonly string[]): Promise<FileTree> {
  const stack = await ensureStack(NODE_STRIPE_STACK);
  const name = `${basename(stack)}-${await generatorVersion(guidePaths)}.json`;
  const file = join(cacheDirectory(), 'stripe-docs', name);

  let pages = await readPages(file);
  if (!pages) {
    // The parser is slow to load, and only the first run needs it.
    const { generateReference } = await import('./reference/generate.js');
    pages = await generateReference(join(stack, 'node_modules/stripe'), guidePaths);
    await mkdir(dirname(file), { recursive: true });
    // One file, renamed into place: processes that race write the same pages, and nobody reads half of them.
    await writeFileAtomic(file, JSON.stringify(pages));
  }
  return new Map(Object.entries(pages).map(([path, text]) => [path, textFile(text)]));
}

/** A hash of the generator's own code, so that no change to it can leave stale pages in use. */
async function generatorVersion(guidePaths: readonly string[]): Promise<string> {
  const { files } = await readTree(fileURLToPath(new URL('reference', import.meta.url)));
  const hash = createHash('sha256').update(guidePaths.join('\n'));
  const inOrder = [...files].sort(([first], [second]) => (first < second ? -1 : 1));
  for (const [, { data }] of inOrder) hash.update(data);
  return hash.digest('hex').slice(0, 16);
}

/** Undefined when the file is missing or damaged. Generating again mends both. */
async function readPages(file: string): Promise<Pages | undefined> {
  try {
    return pagesSchema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch {
    return undefined;
  }
}

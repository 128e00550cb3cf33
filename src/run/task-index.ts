// What `paygym list` shows of each task. The build writes it for paygym's own, whose checks are slow to load.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LAYERS } from '../contract/layers.js';
import type { Task } from '../contract/task.js';
import { packageRoot } from '../support/paths.js';
import { loadTasks } from './catalogue.js';

export interface IndexEntry {
  id: string;
  suite: string;
  pack?: string | undefined;
  title: string;
  /** How many each layer has. */
  items: Record<string, number>;
}

const INDEX_FILE = join(packageRoot, 'dist/task-index.json');

export function indexEntryOf({ id, suite, pack, title, items }: Task): IndexEntry {
  const counts = LAYERS.map((layer) => [layer, items.filter((item) => item.layer === layer).length]);
  return { id, suite, pack: pack?.name, title, items: Object.fromEntries(counts) };
}

export async function writeOwnIndex(): Promise<void> {
  await writeFile(INDEX_FILE, JSON.stringify(await indexOwnTasks()));
}

/** Loads the tasks themselves after a build that did not get as far as the index. */
export function readOwnIndex(): Promise<IndexEntry[]> {
  return readFile(INDEX_FILE, 'utf8').then(JSON.parse, indexOwnTasks);
}

async function indexOwnTasks(): Promise<IndexEntry[]> {
  return (await loadTasks()).map(indexEntryOf);
}

import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import type { Task, TaskPack } from '../contract/task.js';
import { instructionOf } from '../contract/texts.js';
import { readTree } from '../sandbox/tree-io.js';

const digests = new WeakMap<Task, Promise<string>>();
/** `verify` grades a copy of the task for each mutant, and the copies share their list of sources. */
const contents = new WeakMap<Task['sources'], Promise<Entry[]>>();
const packContents = new WeakMap<TaskPack, Promise<Entry[]>>();

type Entry = readonly [name: string, content: Buffer | string];

/** Changes whenever the task does: its instruction, its checks, its starter, its stack or its pack's files. */
export function taskDigest(task: Task): Promise<string> {
  const digest = digests.get(task) ?? computeDigest(task);
  digests.set(task, digest);
  return digest;
}

async function computeDigest(task: Task): Promise<string> {
  const sources = contents.get(task.sources) ?? readSources(task);
  contents.set(task.sources, sources);
  const entries: Entry[] = [
    [task.id, instructionOf(task)],
    ...(await sources),
    ...(await stackEntries(task)),
  ];
  const hash = createHash('sha256');
  for (const [name, content] of entries)
    hash.update(`${name}\0${Buffer.byteLength(content)}\0`).update(content);
  return hash.digest('hex').slice(0, 16);
}

async function readSources({ sources, pack }: Task): Promise<Entry[]> {
  if (!pack) return readAll(sources);
  const { readPackFiles, readPackSources } = await import('./pack-files.js');
  const shared = packContents.get(pack) ?? readPackFiles(pack);
  packContents.set(pack, shared);
  return [...(await shared), ...(await readPackSources(sources, pack))];
}

async function stackEntries({ stack }: Task): Promise<Entry[]> {
  if (stack?.recipe) return [['recipe', stack.recipe.identity]];
  return readAll(stack ? [stack.directory] : []);
}

async function readAll(sources: readonly string[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const source of sources) {
    if ((await stat(source)).isFile()) {
      entries.push(['', await readFile(source)]);
      continue;
    }
    const { files } = await readTree(source, { exclude: (path) => /(node_modules|__pycache__)$/.test(path) });
    for (const [path, file] of files) entries.push([path, file.data]);
  }
  return entries;
}

import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import type { Task } from '../contract/task.js';
import { instructionOf } from '../contract/texts.js';
import { readTree } from '../sandbox/tree-io.js';

const digests = new WeakMap<Task, Promise<string>>();

/** Changes whenever the task does: its instruction, its checks, its starter or its stack. */
export function taskDigest(task: Task): Promise<string> {
  const digest = digests.get(task) ?? computeDigest(task);
  digests.set(task, digest);
  return digest;
}

async function computeDigest(task: Task): Promise<string> {
  const hash = createHash('sha256');
  const add = (name: string, content: Buffer | string): void => {
    hash.update(`${name}\0${Buffer.byteLength(content)}\0`).update(content);
  };
  add(task.id, instructionOf(task));
  for (const source of [...task.sources, ...(task.stack ? [task.stack.directory] : [])]) {
    if ((await stat(source)).isFile()) {
      add('', await readFile(source));
      continue;
    }
    const { files } = await readTree(source, { exclude: (path) => path.endsWith('node_modules') });
    for (const [path, file] of files) add(path, file.data);
  }
  return hash.digest('hex').slice(0, 16);
}

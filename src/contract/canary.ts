import type { FileTree } from './files.js';

/** Hidden files (checks, references, answers) carry this id. Seeing it in an agent's work means that they leaked. */
export const CANARY = '7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4';

/** Drops the lines that hold the canary, for hidden files that become part of a workspace. */
export function withoutCanary(tree: FileTree): FileTree {
  const cleaned = new Map(tree);
  for (const path of filesWithCanary(tree)) {
    const file = tree.get(path);
    if (!file) continue;
    const lines = file.data.toString().split('\n');
    cleaned.set(path, {
      ...file,
      data: Buffer.from(lines.filter((line) => !line.includes(CANARY)).join('\n')),
    });
  }
  return cleaned;
}

export function filesWithCanary(tree: FileTree): string[] {
  return [...tree].filter(([, file]) => file.data.includes(CANARY)).map(([path]) => path);
}

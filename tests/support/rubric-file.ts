import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from './scratch.js';

export async function rubricFile(name: string, content: string | Buffer): Promise<string> {
  const path = join(await scratchFolder(), name);
  await writeFile(path, content);
  return path;
}

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { scratchFolder } from '../support/scratch.js';

export function skillText(name: string, description = 'Use it for tea.'): string {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\nWarm the pot.\n`;
}

export async function folderWith(files: Record<string, string | Buffer>): Promise<string> {
  const folder = await scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

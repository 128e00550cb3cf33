import { createHash } from 'node:crypto';
import type { FileTree } from '../../contract/files.js';

export const SKILL_FILE = 'SKILL.md';

/** A folder in the Agent Skills format. */
export interface Skill {
  name: string;
  description: string;
  /** `SKILL.md` and whatever lies beside it. */
  files: FileTree;
}

/** Changes whenever anything that an agent is given does. */
export function skillDigest({ files }: Skill): string {
  const hash = createHash('sha256');
  for (const path of [...files.keys()].sort()) {
    const data = files.get(path)?.data ?? '';
    hash.update(`${path}\0${data.length}\0`).update(data);
  }
  return hash.digest('hex').slice(0, 16);
}

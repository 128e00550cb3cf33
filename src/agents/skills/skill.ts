import type { FileTree } from '../../contract/files.js';

/** A folder in the Agent Skills format. */
export interface Skill {
  name: string;
  description: string;
  /** `SKILL.md` and whatever lies beside it. */
  files: FileTree;
}

import { realpath } from 'node:fs/promises';
import { codeOf, messageOf, UsageError } from '../../support/errors.js';
import { findSkillFolders } from './find.js';
import { readSkill, SKILL_LIMITS } from './read.js';
import type { Skill } from './skill.js';

const MAX_SKILLS = 50;

export interface LoadedSkill extends Skill {
  /** Where it was read from, with links resolved. */
  folder: string;
}

/** Each source is a skill's folder, its SKILL.md, a folder of skills, or a name: ours or a pack's. Sorted by name. */
export async function loadSkills(
  sources: readonly string[],
  packSkills: readonly string[] = [],
): Promise<LoadedSkill[]> {
  try {
    return await readAll(await findAll(sources, packSkills));
  } catch (error) {
    if (codeOf(error) !== 'EACCES') throw error;
    throw new UsageError(`A skill cannot be read (${messageOf(error)}). Check the folder's permissions.`);
  }
}

/** Each folder once: its real path, and the path that the user would know it by. */
async function findAll(
  sources: readonly string[],
  packSkills: readonly string[],
): Promise<Map<string, string>> {
  const folders = new Map<string, string>();
  for (const source of sources) {
    for (const folder of await findSkillFolders(source, packSkills))
      folders.set(await realpath(folder), folder);
    if (folders.size > MAX_SKILLS) {
      throw new UsageError(`With ${source} there are ${folders.size} skills. Choose ${MAX_SKILLS} at most.`);
    }
  }
  return folders;
}

async function readAll(folders: ReadonlyMap<string, string>): Promise<LoadedSkill[]> {
  const skills: LoadedSkill[] = [];
  let bytes = 0;
  for (const [folder, given] of folders) {
    const skill = await readSkill(given);
    const namesake = skills.find(({ name }) => name === skill.name);
    if (namesake) {
      throw new UsageError(
        `Two skills are named "${skill.name}": ${namesake.folder} and ${folder}. Rename one, or leave it out.`,
      );
    }
    for (const { data } of skill.files.values()) bytes += data.length;
    if (bytes > SKILL_LIMITS.bytes) {
      throw new UsageError(
        `With ${given} the skills hold more than ${SKILL_LIMITS.bytes / 1024 / 1024} MiB. Choose fewer.`,
      );
    }
    skills.push({ ...skill, folder });
  }
  return skills.sort((left, right) => (left.name < right.name ? -1 : 1));
}

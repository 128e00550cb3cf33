import { existsSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../../support/errors.js';
import { isWithin, packageRoot } from '../../support/paths.js';
import { SKILL_FILE } from './skill.js';

const OWN_SKILLS = join(packageRoot, 'skills');
/** Where a repository keeps its skills. The first that has any is taken, which leaves out examples elsewhere. */
const COLLECTIONS = ['skills', '.', '.agents/skills', '.claude/skills'];

export function isSkillFile(name: string): boolean {
  return name.toLowerCase() === SKILL_FILE.toLowerCase();
}

/** The folders of the skills that one `--skill` names. */
export async function findSkillFolders(
  source: string,
  packSkills: readonly string[] = [],
): Promise<string[]> {
  const ofPacks = (await Promise.all(packSkills.map((folder) => findSkillFolders(folder)))).flat();
  const named = ofPacks.filter((folder) => basename(folder).toLowerCase() === source.toLowerCase());
  // A pack's folder often has its skill's name, so only a skill at this path comes before the pack's.
  if (named.length > 0 && !(await holdsSkill(source))) return named;
  if (!existsSync(source)) return [await ownSkill(source, ofPacks)];
  if (!(await stat(source)).isDirectory()) {
    if (isSkillFile(basename(source))) return [dirname(source)];
    throw new UsageError(
      `${source} is not a skill. Give a folder that holds a ${SKILL_FILE}, and unpack an archive first.`,
    );
  }
  if (await holdsSkill(source)) return [source];
  for (const collection of COLLECTIONS) {
    const folders = await skillsIn(join(source, collection));
    for (const folder of folders) await assertInside(source, folder);
    if (folders.length > 0) return folders;
  }
  const ownHint = (await ownNames()).includes(source)
    ? ` For paygym's own, give ${join(OWN_SKILLS, source)}.`
    : '';
  throw new UsageError(
    `There is no ${SKILL_FILE} in ${source}, in its folders or in those of its skills folder. Give a skill's folder, or a folder of skills.${ownHint}`,
  );
}

async function ownNames(): Promise<string[]> {
  return (await skillsIn(OWN_SKILLS)).map((folder) => basename(folder));
}

async function ownSkill(source: string, ofPacks: readonly string[]): Promise<string> {
  const names = await ownNames();
  if (names.includes(source.toLowerCase())) return join(OWN_SKILLS, source.toLowerCase());
  const packNames = ofPacks.map((folder) => basename(folder)).join(', ');
  throw new UsageError(
    `There is no skill at "${source}". Give a skill's folder, a folder of skills, or one of paygym's own: ${names.join(', ')}.${packNames && ` The packs have: ${packNames}.`}`,
  );
}

async function skillsIn(collection: string): Promise<string[]> {
  const folders: string[] = [];
  for (const name of await namesIn(collection)) {
    const folder = join(collection, name);
    if (!name.startsWith('.') && (await holdsSkill(folder))) folders.push(folder);
  }
  return folders;
}

async function holdsSkill(folder: string): Promise<boolean> {
  return (await namesIn(folder)).some(isSkillFile);
}

/** Empty for anything but a folder. */
async function namesIn(path: string): Promise<string[]> {
  if (!existsSync(path) || !(await stat(path)).isDirectory()) return [];
  return (await readdir(path)).sort();
}

async function assertInside(source: string, folder: string): Promise<void> {
  if (isWithin(await realpath(source), await realpath(folder))) return;
  throw new UsageError(
    `${folder} is a link out of ${source}, which is not followed. Give each skill with a --skill of its own.`,
  );
}

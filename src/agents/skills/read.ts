import { isUtf8 } from 'node:buffer';
import { basename, join } from 'node:path';
import type { FileTree, TreeFile } from '../../contract/files.js';
import { readTree, type TreeLimits, TreeTooLarge } from '../../sandbox/tree-io.js';
import { UsageError } from '../../support/errors.js';
import { clip, decodeText } from '../../support/text.js';
import { isSkillFile } from './find.js';
import { readFrontMatter } from './front-matter.js';
import { SKILL_FILE, type Skill } from './skill.js';

export const SKILL_LIMITS: TreeLimits = { entries: 2000, bytes: 16 * 1024 * 1024 };

/** What tools leave in a folder, and the file in which its author keeps keys. */
const LEFT_OUT = new Set(['.git', '.env', '.DS_Store', 'node_modules', '__pycache__', '.venv']);
/** Pages and scripts. Any other file may be data whose bytes matter. */
const TEXT_FILE = /\.(md|mdx|txt|json|ya?ml|toml|sh|bash|py|[cm]?[jt]s|java|php|cs|go|rb)$/i;

export async function readSkill(folder: string): Promise<Skill> {
  const files = new Map([...(await readFiles(folder))].map(([path, file]) => [path, cleaned(path, file)]));
  const mainName = files.has(SKILL_FILE) ? SKILL_FILE : ([...files.keys()].find(isSkillFile) ?? SKILL_FILE);
  const main = files.get(mainName);
  const location = join(folder, mainName);
  if (!main || !isUtf8(main.data))
    throw new UsageError(`${location} is not a file of text. Save it as UTF-8.`);

  // Agents look for this very name, and for front matter on the very first line.
  const text = main.data.toString().trimStart();
  files.delete(mainName);
  files.set(SKILL_FILE, { ...main, data: Buffer.from(text) });
  return { ...readFrontMatter(text, location), files };
}

async function readFiles(folder: string): Promise<FileTree> {
  try {
    const exclude = (path: string): boolean => LEFT_OUT.has(basename(path));
    const { files, skipped } = await readTree(folder, { exclude, limits: SKILL_LIMITS });
    if (skipped.length === 0) return files;
    throw new UsageError(
      `The skill in ${folder} cannot be taken whole: ${clip(skipped.join(', '), 500)}. Put an ordinary file in the place of each, or remove it.`,
    );
  } catch (error) {
    if (!(error instanceof TreeTooLarge)) throw error;
    throw new UsageError(
      `The skill in ${folder} is too large: ${error.message}. Remove what it does not need.`,
    );
  }
}

/** Text as UTF-8 with no byte order mark and with LF, so that one skill has one digest and its scripts run. */
function cleaned(path: string, file: TreeFile): TreeFile {
  const { data } = file;
  const isUtf16 = ['fffe', 'feff'].includes(data.toString('hex', 0, 2));
  const isText = TEXT_FILE.test(path) || data.toString('latin1', 0, 2) === '#!';
  if (!isText || !(isUtf16 || isUtf8(data))) return file;
  return { ...file, data: Buffer.from(decodeText(data).replace(/\r\n?/g, '\n')) };
}

import { readdir, symlink } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { layOverlays } from '../authoring/overlays.js';
import { readRubric } from '../authoring/rubric/read.js';
import { rubricAsCsv } from '../authoring/rubric-as-csv.js';
import { type FileTree, type TreeFile, textFile } from '../contract/files.js';
import { writeTree } from '../sandbox/tree-io.js';
import { UsageError } from '../support/errors.js';
import { makeNewFolder } from '../support/new-folder.js';
import { packageRoot } from '../support/paths.js';
import { clip } from '../support/text.js';
import { BUILT_IN_SUITES } from './built-in.js';

const TEMPLATE_FOLDER = join(packageRoot, 'templates/pack');
/** What the template calls itself. */
const TEMPLATE_NAME = 'my-pack';
/** The pack's tsconfig.json finds paygym's types through this link, wherever paygym is installed. */
const TYPES_LINK = '.paygym-types';
const MAX_NAME_LENGTH = 40;
const NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;

export const TEMPLATE_TASK = 'shipping';
const RUBRIC = `tasks/${TEMPLATE_TASK}/rubric`;

export interface ScaffoldOptions {
  name: string;
  /** Writes the rubric for a spreadsheet, in place of YAML. */
  csv?: boolean | undefined;
}

/** The name that was asked for, or else one made from the folder's. */
export function packNameFor(folder: string, asked: string | undefined): string {
  const folderName = basename(resolve(folder));
  const words = folderName
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = asked ?? words?.join('-') ?? '';
  if (BUILT_IN_SUITES.includes(name))
    throw new UsageError(`"${name}" is the name of one of paygym's own suites. Choose another with --name.`);
  if (NAME.test(name) && name.length <= MAX_NAME_LENGTH) return name;
  throw new UsageError(
    `${JSON.stringify(clip(asked ?? folderName, 60))} cannot name a pack. Give --name up to ${MAX_NAME_LENGTH} ` +
      'lower-case letters, digits and hyphens, such as --name field-lab.',
  );
}

/** Writes a pack into a folder that is new, empty, or an empty git repository. */
export async function scaffoldPack(folder: string, options: ScaffoldOptions): Promise<void> {
  const files = await templateFor(options);
  if (!(await isEmptyRepository(folder))) await makeNewFolder(folder);
  await writeTree(folder, files);
  await symlink(packageRoot, join(folder, TYPES_LINK));
}

async function templateFor({ name, csv }: ScaffoldOptions): Promise<FileTree> {
  const files = new Map<string, TreeFile>();
  for (const [path, { data }] of await layOverlays([TEMPLATE_FOLDER])) {
    if (csv && path === `${RUBRIC}.yaml`) {
      files.set(`${RUBRIC}.csv`, textFile(rubricAsCsv(readRubric(join(TEMPLATE_FOLDER, path)))));
      continue;
    }
    const text = data.toString().replaceAll(TEMPLATE_NAME, name);
    files.set(path, textFile(csv ? text.replaceAll('`rubric.yaml`', '`rubric.csv` ') : text));
  }
  return files;
}

async function isEmptyRepository(folder: string): Promise<boolean> {
  const entries = await readdir(folder).catch(() => []);
  return entries.length === 1 && entries[0] === '.git';
}

import { readdir, symlink } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { type FileTree, textFile } from '../contract/files.js';
import { readTree, writeTree } from '../sandbox/tree-io.js';
import { UsageError } from '../support/errors.js';
import { makeNewFolder } from '../support/new-folder.js';
import { packageRoot } from '../support/paths.js';
import { clip } from '../support/text.js';
import { unaliased } from './overlays.js';

const TEMPLATE_FOLDER = join(packageRoot, 'templates/pack');
/** What the template calls itself. */
const TEMPLATE_NAME = 'my-pack';
/** The pack's tsconfig.json finds paygym's types through this link, wherever paygym is installed. */
const TYPES_LINK = '.paygym-types';
const MAX_NAME_LENGTH = 40;
const NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;

export const TEMPLATE_TASK = 'shipping';

/** The name that was asked for, or else one made from the folder's. */
export function packNameFor(folder: string, asked: string | undefined): string {
  const folderName = basename(resolve(folder));
  const words = folderName
    .normalize('NFD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const name = asked ?? words?.join('-') ?? '';
  if (NAME.test(name) && name.length <= MAX_NAME_LENGTH) return name;
  throw new UsageError(
    `${JSON.stringify(clip(asked ?? folderName, 60))} cannot name a pack. Give --name up to ${MAX_NAME_LENGTH} ` +
      'lower-case letters, digits and hyphens, such as --name field-lab.',
  );
}

/** Writes a pack into a folder that is new, empty, or an empty git repository. */
export async function scaffoldPack(folder: string, name: string): Promise<void> {
  const files = await templateFor(name);
  if (!(await isEmptyRepository(folder))) await makeNewFolder(folder);
  await writeTree(folder, files);
  await symlink(packageRoot, join(folder, TYPES_LINK));
}

async function templateFor(name: string): Promise<FileTree> {
  const { files } = await readTree(TEMPLATE_FOLDER);
  return new Map(
    [...files].map(([path, { data }]) => [
      unaliased(path),
      textFile(data.toString().replaceAll(TEMPLATE_NAME, name)),
    ]),
  );
}

async function isEmptyRepository(folder: string): Promise<boolean> {
  const entries = await readdir(folder).catch(() => []);
  return entries.length === 1 && entries[0] === '.git';
}

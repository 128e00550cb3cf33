import { CheckFailure } from '../../contract/check.js';
import type { FileTree } from '../../contract/files.js';
import { readTree, TreeTooLarge } from '../../sandbox/tree-io.js';
import { codeOf, messageOf } from '../../support/errors.js';
import { parseJson } from '../../support/json.js';
import { clip, decodeText } from '../../support/text.js';
import { Fields } from '../fields.js';

/** What an app can do to its own folder. Any other error is the machine's. */
const SPOILT = new Set(['EACCES', 'EPERM', 'ENOENT', 'ENOTDIR']);

/** Links out of the folder and special files are left out. A folder that is too large fails the check. */
export async function readData(folder: string): Promise<FileTree> {
  try {
    return (await readTree(folder)).files;
  } catch (error) {
    if (!(error instanceof TreeTooLarge || SPOILT.has(codeOf(error) ?? ''))) throw error;
    const happened = error instanceof TreeTooLarge ? messageOf(error) : `reading it gave ${codeOf(error)}`;
    throw new CheckFailure({ expected: 'a data folder that can be read', happened });
  }
}

export async function readDataJson(folder: string, path: string): Promise<Fields> {
  const file = (await readData(folder)).get(path);
  const text = file && decodeText(file.data);
  const json = parseJson(text ?? '');
  if (json === undefined) {
    const happened = text === undefined ? 'there is no such file' : `it holds "${clip(text, 80)}"`;
    throw new CheckFailure({ expected: `JSON in the data folder's ${path}`, happened });
  }
  return new Fields(
    json,
    (expected, happened) => new CheckFailure({ expected: `${expected} in ${path}`, happened }),
  );
}

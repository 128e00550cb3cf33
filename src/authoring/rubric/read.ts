import { readdirSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { codeOf, UsageError } from '../../support/errors.js';
import { printable } from '../../support/printable.js';
import { NotPlainText, readSmallText } from '../../support/small-file.js';
import { buildRubric, type Rubric } from './build.js';
import { readCsvRubric } from './csv.js';
import { readYamlRubric } from './yaml.js';

export type { Rubric };

const MAX_KIB = 1024;
const READERS = new Map([
  ['.yaml', readYamlRubric],
  ['.yml', readYamlRubric],
  ['.csv', readCsvRubric],
  ['.tsv', readCsvRubric],
  // Excel's "Unicode Text" and "Tab delimited".
  ['.txt', readCsvRubric],
]);
const WORKBOOKS = new Set(['.xlsx', '.xlsm', '.xlsb', '.xls', '.ods', '.numbers']);
const SAVE_AS_CSV = 'In the spreadsheet, use Save As and choose "CSV UTF-8".';
const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'is not in a folder',
  EISDIR: 'is a folder',
  EACCES: 'may not be read',
};

/** True for the name of a file that is meant as a rubric, even one that must be saved as CSV first. */
export function hasRubricExtension(path: string): boolean {
  return READERS.has(extensionOf(path)) || WORKBOOKS.has(extensionOf(path));
}

/** The path of a task folder's rubric. The workbook that it was saved from may lie beside it. */
export function findRubric(folder: string): string {
  const names = readingOf(folder, () => readdirSync(folder))
    .filter((name) => parse(name).name.toLowerCase() === 'rubric' && hasRubricExtension(name))
    .sort();
  const readable = names.filter((name) => READERS.has(extensionOf(name)));
  if (readable.length > 1) {
    throw refusal(folder, `has ${readable.join(' and ')}. A task has one rubric, so keep only one.`);
  }
  const name = readable[0] ?? names[0];
  if (name) return join(folder, name);
  throw refusal(folder, 'has no rubric. Add a rubric.yaml or a rubric.csv.');
}

/** Reads YAML or CSV, as the file's extension says. Throws `UsageError`, with the line or row and the fix. */
export function readRubric(path: string): Rubric {
  if (WORKBOOKS.has(extensionOf(path))) throw refusal(path, `is a workbook. ${SAVE_AS_CSV}`);
  const read = READERS.get(extensionOf(path));
  if (!read) throw refusal(path, 'is not named like a rubric. End its name in .yaml or .csv.');
  try {
    const text = readingOf(path, () => readSmallText(path, MAX_KIB));
    return buildRubric(read(text, path), path);
  } catch (error) {
    if (!(error instanceof NotPlainText && read === readCsvRubric)) throw error;
    throw refusal(path, `is not plain text, and may be a renamed workbook. ${SAVE_AS_CSV}`);
  }
}

function readingOf<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    const cause = CAUSES[codeOf(error) ?? ''];
    throw cause ? refusal(path, `${cause}. Check the path.`) : error;
  }
}

function extensionOf(path: string): string {
  return extname(path).toLowerCase();
}

function refusal(path: string, problem: string): UsageError {
  return new UsageError(printable(`${path} ${problem}`));
}

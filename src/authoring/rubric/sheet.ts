// CSV text as the rows that a spreadsheet shows.
import type { Options } from 'csv-parse/sync';
import { lazyPackage } from '../../support/lazy-package.js';
import { errorIn } from './written.js';

const csvParse = lazyPackage<typeof import('csv-parse/sync')>('csv-parse/sync');

const MAX_ROWS = 5000;
const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^"?sep=([^"\n])[^\n]*\n/i;

export interface Row {
  cells: string[];
  /** As the spreadsheet numbers it: a cell of several lines is still in one row. */
  place: string;
}

export interface Sheet {
  /** Empty ones too. With a `flaw`, those before it. */
  rows: Row[];
  flaw?: Error;
}

/** The text read with each separator that it may have. The header tells which is right. */
export function readSheets(text: string, path: string): Sheet[] {
  const [line = '', declared] = SEPARATOR_LINE.exec(text) ?? [];
  const lines = text.slice(line.length).replaceAll('\u00a0', ' ').split('\n');
  // A spreadsheet saves every row that was ever formatted.
  const used = lines.slice(0, lines.findLastIndex((row) => /[^\s,;|]/.test(row)) + 1).join('\n');
  return (declared ? [declared] : SEPARATORS).map((separator) => readSheet(used, separator, path));
}

function readSheet(text: string, delimiter: string, path: string): Sheet {
  const strict = parseRows(text, { delimiter });
  // Typed by hand, a cell may hold quotes without being in quotes.
  const isRelaxed = strict.code === 'INVALID_OPENING_QUOTE';
  const { rows, code } = isRelaxed ? parseRows(text, { delimiter, relax_quotes: true }) : strict;
  const runaway = isRelaxed ? rows.find(({ cells }) => cells.some(hasSwallowedRows)) : undefined;
  if (code || runaway) {
    const advice = 'Put the whole cell in quotes, and write each quote inside it twice.';
    const row = runaway ?? { place: `row ${rows.length + 1}` };
    return { rows, flaw: errorIn(path, row, `A quote is not closed where its cell ends. ${advice}`) };
  }
  const excess = rows[MAX_ROWS];
  if (!excess) return { rows };
  return {
    rows,
    flaw: errorIn(path, excess, `The limit is ${MAX_ROWS} rows. Check that it is the right file.`),
  };
}

function hasSwallowedRows(cell: string): boolean {
  return cell.startsWith('"') && cell.includes('\n');
}

function parseRows(text: string, options: Options): { rows: Row[]; code?: string } {
  const { CsvError, parse } = csvParse();
  const rows: Row[] = [];
  const keep = (cells: string[]): string[] => {
    rows.push({ cells: cells.map((cell) => cell.trim()), place: `row ${rows.length + 1}` });
    return cells;
  };
  const shared = { record_delimiter: '\n', relax_column_count: true, trim: true, to: MAX_ROWS + 1 };
  try {
    parse(text, { ...shared, ...options, on_record: keep });
    return { rows };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { rows, code: error.code };
  }
}

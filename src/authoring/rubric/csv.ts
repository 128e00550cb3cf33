// A rubric from a spreadsheet. Where a row could mean two things, it is refused: a guess could change a verdict.
import type { RequirementKind } from '../../contract/task.js';
import { findTable, type Table } from './header.js';
import { type Row, readSheets } from './sheet.js';
import {
  type Field,
  isRequirementKind,
  kindHeaded,
  kindNamed,
  type ProseKind,
  ROW_KINDS,
  type RowKind,
  severityNamed,
  stemOf,
} from './words.js';
import { type Cell, errorIn, quoted, type WrittenRubric } from './written.js';

const FORMULA_ERROR = /^(#(NAME\?|REF!|VALUE!|N\/A|ERROR!|DIV\/0!)|Err:\d{3})$/;

export function readCsvRubric(text: string, path: string): WrittenRubric {
  const sheets = readSheets(text, path);
  if (text.includes('\ufffd')) {
    const rows = sheets.flatMap((sheet) => sheet.rows);
    const row = rows.find(({ cells }) => cells.join('').includes('\ufffd')) ?? { place: 'row 1' };
    // Nothing in a file says which of the older encodings it has, and the wrong one garbles it without an error.
    throw errorIn(
      path,
      row,
      'This is not UTF-8 text. In the spreadsheet, use Save As and choose "CSV UTF-8".',
    );
  }
  return new TableReader(findTable(sheets, path), path).read();
}

class TableReader {
  readonly #table: Table;
  readonly #path: string;
  readonly #rubric: WrittenRubric = { brief: [], conventions: [], entries: [] };
  /** What a blank kind means here. A merged cell is saved as its value, with blanks beneath it. */
  #kindAbove: RowKind = 'requirement';
  #isUnderGap = false;
  #isUnderCritical = false;

  constructor(table: Table, path: string) {
    this.#table = table;
    this.#path = path;
  }

  read(): WrittenRubric {
    for (const row of this.#table.above) this.#readAboveHeader(row);
    for (const row of this.#table.body) this.#readRow(row);
    return this.#rubric;
  }

  /** These rows are the sheet's own heading, unless they start with a kind. */
  #readAboveHeader(row: Row): void {
    const [label = '', ...rest] = row.cells.filter(Boolean);
    const kind = rest.length === 0 ? kindHeaded(label) : kindNamed(label);
    if (kind && rest.length === 0) {
      if (isRequirementKind(kind)) this.#kindAbove = kind;
    } else if (kind && !isRequirementKind(kind)) {
      this.#addProse(kind, { text: rest.join(', '), place: row.place });
    } else if (rest.length > 0 && row.cells.some(isEntryWord)) {
      throw this.#error(
        row,
        `This entry is above the header, in ${this.#table.header.place}. Move it beneath.`,
      );
    }
  }

  #readRow(row: Row): void {
    const [first, ...others] = row.cells.filter(Boolean);
    const heading = first && others.length === 0 ? kindHeaded(first) : undefined;
    if (heading) {
      this.#kindAbove = heading;
      this.#isUnderGap = false;
      this.#isUnderCritical = false;
    } else if (first === undefined) {
      this.#isUnderGap = true;
    } else if (!this.#repeatsHeader(row)) {
      this.#readFilledRow(row);
    }
  }

  #readFilledRow(row: Row): void {
    this.#assertFitsHeader(row);
    const kind = this.#kindOf(row);
    const text = this.#cell(row, 'text');
    if (!text)
      throw this.#error(row, 'This row has no text. Write it in the text column, or delete the row.');
    if (isRequirementKind(kind)) {
      this.#addEntry(kind, text, row);
    } else if (this.#cell(row, 'severity') || this.#cell(row, 'test')) {
      const advice = 'Clear them, or give the row the kind requirement, trust-boundary or forbidden-state.';
      throw this.#error(row, `A ${kind} has no severity and no test. ${advice}`);
    } else {
      this.#addProse(kind, text);
    }
    this.#kindAbove = kind;
    this.#isUnderGap = false;
    this.#isUnderCritical = isCritical(this.#cell(row, 'severity')?.text ?? '');
  }

  #repeatsHeader({ cells }: Row): boolean {
    return this.#table.header.cells.every(
      (heading, column) => stemOf(heading) === stemOf(cells[column] ?? ''),
    );
  }

  #assertFitsHeader(row: Row): void {
    const beyond = row.cells.slice(this.#table.header.cells.length).find(Boolean);
    if (beyond === undefined) return;
    const advice = 'Put quotes around a text that holds the separator, or name that column.';
    throw this.#error(row, `${quoted(beyond)} lies beyond the header's last column. ${advice}`);
  }

  #kindOf(row: Row): RowKind {
    const written = this.#cell(row, 'kind');
    if (written) {
      const kind = kindNamed(written.text);
      if (kind) return kind;
      throw this.#error(row, `Unknown kind ${quoted(written.text)}. Write one of: ${ROW_KINDS.join(', ')}.`);
    }
    const kind = this.#kindAbove;
    if (this.#table.columns.kind === undefined) {
      const stray = this.#besideText(row).find((cell) => isEntryKind(cell) && kindNamed(cell) !== kind);
      if (stray) throw this.#error(row, `${quoted(stray)} looks like a kind. Name its column "kind".`);
    } else if (!isRequirementKind(kind) && this.#cell(row, 'id')) {
      throw this.#error(row, `The kind is blank beneath a ${kind}, but the row has an id. Write its kind.`);
    } else if (this.#isUnderGap && kind !== 'requirement') {
      throw this.#error(row, `The kind is blank after an empty row. Write ${kind}, or the kind that it is.`);
    }
    return kind;
  }

  #addEntry(kind: RequirementKind, text: Cell, row: Row): void {
    const severity = this.#cell(row, 'severity');
    if (!isCritical(severity?.text ?? '') && this.#besideText(row).some(isCritical)) {
      const advice = 'Move it to a column named "severity".';
      throw this.#error(row, `This row says critical, but not as its severity. ${advice}`);
    }
    if (!severity && this.#isUnderCritical) {
      const problem = 'The severity is blank beneath a critical row, as it would be in a merged cell.';
      throw this.#error(row, `${problem} Write critical, major or minor.`);
    }
    this.#rubric.entries.push({
      kind,
      text,
      severity,
      id: this.#cell(row, 'id'),
      dimension: this.#cell(row, 'dimension'),
      test: this.#cell(row, 'test'),
    });
  }

  #addProse(kind: ProseKind, cell: Cell): void {
    const { title, brief, conventions } = this.#rubric;
    if (kind === 'brief') brief.push(cell);
    else if (kind === 'convention') conventions.push(cell);
    else if (!title) this.#rubric.title = cell;
    else throw this.#error(cell, `The title is already in ${title.place}. Give this row another kind.`);
  }

  #besideText({ cells }: Row): string[] {
    return cells.filter((_cell, column) => column !== this.#table.columns.text);
  }

  #cell(row: Row, field: Field): Cell | undefined {
    const column = this.#table.columns[field];
    const text = column === undefined ? undefined : row.cells[column];
    if (!text) return undefined;
    if (!FORMULA_ERROR.test(text)) return { text, place: row.place };
    const advice = "Type it again, with a ' first if it starts with -, + or =.";
    throw this.#error(row, `The spreadsheet saved the error ${text} in place of the ${field}. ${advice}`);
  }

  #error(at: Pick<Cell, 'place'>, problem: string): Error {
    return errorIn(this.#path, at, problem);
  }
}

function isCritical(cell: string): boolean {
  return severityNamed(cell) === 'critical';
}

/** Only the words that nobody would use for a dimension or a priority, as they might "trust" and "must". */
function isEntryKind(cell: string): boolean {
  return isRequirementKind(kindNamed(cell)) && /requirement|boundar|forbidden/i.test(cell);
}

function isEntryWord(cell: string): boolean {
  return isEntryKind(cell) || severityNamed(cell) !== undefined;
}

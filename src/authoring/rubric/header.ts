// Finds a sheet's header, and which column holds what.
import { distance } from 'fastest-levenshtein';
import { UsageError } from '../../support/errors.js';
import { printable } from '../../support/printable.js';
import type { Row, Sheet } from './sheet.js';
import { FIELDS, type Field, fieldNamed, kindNamed, stemOf, withoutRemarks } from './words.js';
import { errorIn, quoted } from './written.js';

const ROWS_TO_SEARCH = 50;

/** If one of these were taken for a column of notes, entries would silently change their meaning. */
const LOOKALIKES: Partial<Record<Field, RegExp>> = {
  severity: /sever|critical|priorit/,
  kind: /^kind/,
};

export interface Table {
  above: Row[];
  header: Row;
  body: Row[];
  columns: Partial<Record<Field, number>>;
}

/** The header is the first row that names the most columns, one of them the text. */
export function findTable(sheets: readonly Sheet[], path: string): Table {
  const candidates = sheets.flatMap((sheet) =>
    sheet.rows
      .slice(0, ROWS_TO_SEARCH)
      .map((header, index) => ({ sheet, header, index, fit: fitOf(header) })),
  );
  const [best] = candidates.filter(({ fit }) => fit > 0).sort((left, right) => right.fit - left.fit);
  if (!best) {
    if (sheets.every(({ flaw }) => flaw)) throw sheets[0]?.flaw;
    const advice = `Above the entries, add a row that names the columns: ${FIELDS.join(', ')}. Only text is needed.`;
    throw new UsageError(`${printable(path)} has no header with a "text" column. ${advice}`);
  }
  const { sheet, header, index } = best;
  if (sheet.flaw) throw sheet.flaw;
  const columns = columnsOf(header, path);
  return { above: sheet.rows.slice(0, index), header, body: sheet.rows.slice(index + 1), columns };
}

function fitOf({ cells }: Row): number {
  const fields = new Set(cells.map((cell) => fieldNamed(withoutRemarks(cell))).filter(Boolean));
  if (!fields.has('text')) return 0;
  // "Requirement" is a heading, but also the kind of an entry and the title of a sheet.
  if (!cells.some(kindNamed)) return fields.size + 0.5;
  const isEntry = fields.size === 1 && cells.some((cell) => isSentence(withoutRemarks(cell).trim()));
  return isEntry ? 0 : fields.size;
}

function isSentence(text: string): boolean {
  const words = text.split(/\s+/).length;
  return words > 3 || (words > 1 && text.endsWith('.'));
}

function columnsOf(header: Row, path: string): Table['columns'] {
  const headings = header.cells.map(withoutRemarks);
  assertNoColumnOfEntries(header, path);
  const columns: Table['columns'] = {};
  for (const field of FIELDS) {
    const named = [...headings.entries()].filter(([, heading]) => fieldNamed(heading) === field);
    const exact = named.filter(([, heading]) => stemOf(heading) === field);
    const [first, second] = exact.length > 0 ? exact : named;
    if (first && second) {
      const both = `${quoted(first[1])} and ${quoted(second[1])}`;
      throw errorIn(path, header, `Both ${both} could be the ${field}. Name only one column "${field}".`);
    }
    if (first) columns[field] = first[0];
    // Beside "Priority", a column such as "Safety critical?" may be the one that is meant.
    if (field === 'severity' ? exact.length > 0 : first) continue;
    const lookalike = headings.find((heading) => looksLike(field, heading));
    if (lookalike === undefined) continue;
    const advice = `If it is the ${field}, name it "${field}". If not, name it "notes".`;
    throw errorIn(path, header, `Unknown column ${quoted(lookalike)}. ${advice}`);
  }
  return columns;
}

function looksLike(field: Field, heading: string): boolean {
  if (fieldNamed(heading) || field === 'id') return false;
  const stem = stemOf(heading);
  const isAnagram = [...stem].sort().join('') === [...field].sort().join('');
  const isTypo = isAnagram || distance(stem, field) <= (field.length > 4 ? 2 : 1);
  return isTypo || (LOOKALIKES[field]?.test(stem) ?? false);
}

/** Taken for notes, such a column would be dropped, or leave a forbidden state to read as a requirement. */
function assertNoColumnOfEntries(header: Row, path: string): void {
  const heading = header.cells.find(
    (cell) => kindNamed(withoutRemarks(cell)) && /boundar|forbidden/i.test(cell),
  );
  if (heading === undefined) return;
  const advice =
    'Give each entry a row, with its sentence in a column "text" and its kind in a column "kind".';
  throw errorIn(path, header, `The column ${quoted(heading)} is named after a kind. ${advice}`);
}

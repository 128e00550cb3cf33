import Table from 'cli-table3';
import type { Palette } from '../../support/palette.js';
import { SUMMARY_COLUMNS, widthOf, wrap } from './wrap.js';

/** A piece of a cell, which starts on a line of its own. */
export interface Text {
  text: string;
  paint?: (line: string) => string;
}

export interface Column<Row> {
  title: string;
  /** The most text on one line. The column without one takes the room that the others leave. */
  width?: number;
  align: 'left' | 'right';
  cell(row: Row, palette: Palette): Text[];
}

export interface Section<Row> {
  heading?: string;
  rows: readonly Row[];
}

const GAP = 2;
const EDGES = ['top', 'bottom'].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const RULES = [...EDGES, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'];
const NO_BORDERS = { ...Object.fromEntries(RULES.map((name) => [name, ''])), middle: ' ' };

/** A table without borders, which fits 80 columns. */
export function gridLines<Row>(
  columns: readonly Column<Row>[],
  sections: readonly Section<Row>[],
  palette: Palette,
): string[] {
  const allRows = sections.flatMap(({ rows }) => rows);
  const taken = columns.reduce((total, column) => total + usedWidth(column, allRows, palette), 0);
  const room = SUMMARY_COLUMNS - taken;
  const lay = (texts: readonly Text[], width: number = room): string =>
    texts.flatMap(({ text, paint = String }) => wrap(text, width).map((line) => paint(line))).join('\n');

  const table = new Table({
    chars: NO_BORDERS,
    colAligns: columns.map(({ align }) => align),
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': GAP - 1 },
  });
  table.push(columns.map(({ title, width }) => lay([{ text: title, paint: palette.dim }], width)));
  for (const { rows } of sections)
    table.push(...rows.map((row) => columns.map((column) => lay(column.cell(row, palette), column.width))));
  const lines = table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());

  // Headings are put in afterwards, so that a long one cannot stretch the columns.
  const heights = table.map((cells) =>
    Math.max(...(cells as string[]).map((cell) => cell.split('\n').length)),
  );
  const take = (rowCount: number): string[] =>
    heights.splice(0, rowCount).flatMap((height) => lines.splice(0, height));
  return [
    ...take(1),
    ...sections.flatMap(({ heading, rows }) => [
      ...(heading === undefined ? [] : wrap(heading, SUMMARY_COLUMNS).map(palette.bold)),
      ...take(rows.length),
    ]),
  ];
}

function usedWidth<Row>(column: Column<Row>, rows: readonly Row[], palette: Palette): number {
  if (column.width === undefined) return 0;
  const texts = [column.title, ...rows.flatMap((row) => column.cell(row, palette).map(({ text }) => text))];
  return Math.min(column.width, Math.max(...texts.map(widthOf))) + GAP;
}

import type { Palette } from '../../support/palette.js';
import { printable } from '../../support/printable.js';
import type { GroupAccuracy, NameAccuracy } from '../accuracy.js';
import { formatAccuracy } from '../wording.js';
import { TERMINAL_COLUMNS, widthOf, wrap } from './wrap.js';

const INDENT = '    ';
const GAP = 2;

/** Each group's total, and under it the names, in as many columns as fit. */
export function accuracyLines(
  heading: string,
  groups: readonly GroupAccuracy[],
  palette: Palette,
  columns: number = TERMINAL_COLUMNS,
): string[] {
  if (groups.length === 0) return [];
  const countWidth = Math.max(...groups.map((group) => formatAccuracy(group).length));
  return [
    ...wrap(heading, columns).map(palette.bold),
    ...groups.flatMap((group) => [
      ...wrap(`${group.group}: ${formatAccuracy(group)}`, columns - 2).map((line) => `  ${line}`),
      ...nameLines(group.names, countWidth, columns),
    ]),
  ];
}

function nameLines(names: readonly NameAccuracy[], countWidth: number, columns: number): string[] {
  const room = columns - INDENT.length;
  const cells = names.map(
    (entry) => `${formatAccuracy(entry).padStart(countWidth)} ${printable(entry.name)}`,
  );
  const cellWidth = Math.max(...cells.map(widthOf)) + GAP;
  if (cellWidth > room) return cells.flatMap((cell) => wrap(cell, room)).map((line) => INDENT + line);

  const columnCount = Math.floor(room / cellWidth);
  const lines: string[] = [];
  for (let start = 0; start < cells.length; start += columnCount) {
    const row = cells.slice(start, start + columnCount);
    const padded = row.map((cell) => cell + ' '.repeat(cellWidth - widthOf(cell)));
    lines.push(INDENT + padded.join('').trimEnd());
  }
  return lines;
}

// A rubric as its file spells it. Both formats are read into this, so that they share every rule after it.
import type { RequirementKind } from '../../contract/task.js';
import { UsageError } from '../../support/errors.js';
import { printable } from '../../support/printable.js';
import { clip } from '../../support/text.js';

const MAX_QUOTED_LENGTH = 60;

export interface Cell {
  text: string;
  /** Such as `line 4` or `row 7`. */
  place: string;
}

export interface WrittenEntry {
  kind: RequirementKind;
  text: Cell;
  id?: Cell | undefined;
  severity?: Cell | undefined;
  dimension?: Cell | undefined;
  test?: Cell | undefined;
}

export interface WrittenRubric {
  title?: Cell | undefined;
  brief: Cell[];
  conventions: Cell[];
  entries: WrittenEntry[];
}

export function errorIn(path: string, { place }: Pick<Cell, 'place'>, problem: string): UsageError {
  return new UsageError(printable(`${path}, ${place}: ${problem}`));
}

export function quoted(text: string): string {
  return `"${clip(text, MAX_QUOTED_LENGTH)}"`;
}

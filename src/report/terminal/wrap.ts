import { printable, printableLines } from '../../support/printable.js';

export const TERMINAL_COLUMNS = 100;
/** Summaries are pasted into messages and read in CI logs, so they are narrower than evidence. */
export const SUMMARY_COLUMNS = 80;

/** East Asian characters and emoji take two columns. Guessing too wide only wraps a line early. */
const WIDE = /[\u1100-\u115f\u2e80-\u{10ffff}\p{Emoji_Presentation}]/u;

/** Makes text printable, and breaks it into lines of at most `columns`, between words where it can. */
export function wrap(text: string, columns: number): string[] {
  const whole = printable(text).trimEnd();
  if (widthOf(whole) <= columns) return [whole];
  const lines: string[] = [];
  let line = '';
  for (const word of whole.split(/(?<= )/)) {
    for (const piece of splitWord(word, columns)) {
      if (widthOf((line + piece).trimEnd()) > columns) {
        lines.push(line.trimEnd());
        line = '';
      }
      line += piece;
    }
  }
  return [...lines, line.trimEnd()];
}

/** `text` after `lead`, with every further line indented to match, so that none can pass for one of ours. */
export function hang(
  lead: string,
  text: string,
  paint: (lead: string) => string = String,
  columns: number = TERMINAL_COLUMNS,
): string[] {
  const lines = printableLines(text).flatMap((line) => wrap(line, columns - lead.length));
  const indent = ' '.repeat(lead.length);
  return lines.map((line, index) => (index === 0 ? paint(lead) : indent) + line);
}

/** Joins blocks of lines, with an empty line between them. */
export function joinBlocks(blocks: readonly (readonly string[])[]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function splitWord(word: string, columns: number): string[] {
  const pieces: string[] = [];
  let piece = '';
  for (const character of word) {
    if (character !== ' ' && widthOf(piece + character) > columns) {
      pieces.push(piece);
      piece = '';
    }
    piece += character;
  }
  return [...pieces, piece];
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += WIDE.test(character) ? 2 : 1;
  return width;
}

import { z } from 'zod';

export const MAX_PAGE_LENGTH = 40_000;

/** The arguments that choose a part of a long text. */
export const pageArguments = {
  start_line: z.int().min(1).optional().describe('The first line to return, counting from 1.'),
  line_count: z.int().min(1).optional().describe('The most lines to return.'),
};

/** The opening of `text`, which begins at `startLine` of its file, with a note on where to read on. */
export function pageOf(text: string, startLine: number, lineCount = Number.POSITIVE_INFINITY): string {
  if (text === '')
    return startLine === 1 ? '[The file is empty.]' : `[The file ends before line ${startLine}.]`;
  const lines = text.split(/(?<=\n)/);
  let page = '';
  let shown = 0;
  for (const line of lines) {
    if (shown === lineCount || page.length + line.length > MAX_PAGE_LENGTH) break;
    page += line;
    shown += 1;
  }
  if (shown === lines.length) return page;
  if (shown > 0) return `${page}[There is more. Go on with start_line ${startLine + shown}.]`;
  const note = `[Line ${startLine} is cut off after ${MAX_PAGE_LENGTH} characters.]`;
  return `${sliceWhole(text, MAX_PAGE_LENGTH)}\n${note}`;
}

/** Never splits a surrogate pair, because providers refuse a request that holds half of one. */
export function sliceWhole(text: string, maxLength: number): string {
  return text.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '');
}

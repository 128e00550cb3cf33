import { z } from 'zod';
import type { FileTree } from '../../../contract/files.js';
import { unknownName } from '../../../support/nearest.js';
import { decodeText } from '../../../support/text.js';
import { indexOf, type Section } from './docs-index.js';
import { pageArguments, pageOf, sliceWhole } from './page.js';
import { defineTool, type Tool } from './tool.js';

const RESULT_COUNT = 5;
const MAX_EXCERPT_LENGTH = 1500;
const MAX_LISTED_PAGES = 50;

export const searchDocs: Tool = defineTool({
  name: 'search_docs',
  description: "Searches the provider's documentation and returns the sections that match best.",
  schema: z.object({ query: z.string().min(1).max(1000).describe('A few keywords, or an API name.') }),
  run({ query }, { job: { docs } }) {
    const sections = indexOf(docs).search(query).slice(0, RESULT_COUNT);
    if (sections.length === 0) return `Nothing matches. ${listPages(docs)}`;
    return sections.map(describeSection).join('\n\n');
  },
});

export const readDoc: Tool = defineTool({
  name: 'read_doc',
  description: "Reads a page of the provider's documentation. A long one comes in parts.",
  schema: z.object({ path: z.string().min(1).describe('As search_docs gives it.'), ...pageArguments }),
  run({ path, start_line: startLine = 1, line_count: lineCount }, { job: { docs } }) {
    const file = docs.get(path);
    if (!file) throw unknownName('page', path, [...docs.keys()], listPages(docs));
    const lines = decodeText(file.data).split('\n');
    return pageOf(lines.slice(startLine - 1).join('\n'), startLine, lineCount);
  },
});

function describeSection({ path, startLine, text }: Section): string {
  const excerpt = sliceWhole(text, MAX_EXCERPT_LENGTH).trimEnd();
  const note = text.length > MAX_EXCERPT_LENGTH ? '\n[The section goes on. Use read_doc for the rest.]' : '';
  return `[${path}, line ${startLine}]\n${excerpt}${note}`;
}

function listPages(docs: FileTree): string {
  if (docs.size === 0) return 'This task has no documentation.';
  const listed = [...docs.keys()].slice(0, MAX_LISTED_PAGES).join(', ');
  return docs.size > MAX_LISTED_PAGES
    ? `The first of ${docs.size} pages: ${listed}.`
    : `The pages: ${listed}.`;
}

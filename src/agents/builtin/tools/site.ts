import { z } from 'zod';
import type { DocsSite, SearchResult } from '../research/site.js';
import { pageArguments, pageOf, sliceWhole } from './page.js';
import { defineTool, type Tool } from './tool.js';

const RESULT_COUNT = 5;
const MAX_TITLE_LENGTH = 200;
const MAX_EXCERPT_LENGTH = 600;

/** `search_docs` and `fetch_url`. They look the same to the model whether the site is offline or live. */
export function siteTools(site: DocsSite): Tool[] {
  const search = defineTool({
    name: 'search_docs',
    description: "Searches the provider's documentation and returns the best pages, each with its URL.",
    schema: z.object({ query: z.string().min(1).max(400).describe('A few keywords, or an API name.') }),
    async run({ query }, context) {
      const results = await site.search(query, context);
      if (results.length === 0) return `Nothing matches. Try other words, or fetch ${site.origin}.`;
      return results.slice(0, RESULT_COUNT).map(describeResult).join('\n\n');
    },
  });
  const fetchUrl = defineTool({
    name: 'fetch_url',
    description:
      "Reads a page of the provider's documentation, and no other site. A long one comes in parts.",
    schema: z.object({ url: z.string().min(1).max(2000), start_line: pageArguments.start_line }),
    async run({ url, start_line: startLine = 1 }, context) {
      const lines = (await site.read(url, context)).split('\n');
      return pageOf(lines.slice(startLine - 1).join('\n'), startLine);
    },
  });
  return [search, fetchUrl];
}

function describeResult({ title, url, excerpt }: SearchResult, index: number): string {
  const shown = excerpt.length > MAX_EXCERPT_LENGTH ? `${sliceWhole(excerpt, MAX_EXCERPT_LENGTH)}…` : excerpt;
  return `${index + 1}. ${sliceWhole(title, MAX_TITLE_LENGTH)}\n${url}\n${shown}`.trimEnd();
}

import type { ToolContext } from '../tools/tool.js';

export interface SearchResult {
  title: string;
  url: string;
  excerpt: string;
}

/** A provider's docs, addressed by URL. */
export interface DocsSite {
  readonly origin: string;
  /** Best first, each page once. */
  search(query: string, context: ToolContext): Promise<SearchResult[]> | SearchResult[];
  /** The page as Markdown. Throws an error for the model when the site has no such page. */
  read(address: string, context: ToolContext): Promise<string> | string;
}

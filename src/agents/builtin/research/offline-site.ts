import type { FileTree } from '../../../contract/files.js';
import { unknownName } from '../../../support/nearest.js';
import { decodeText } from '../../../support/text.js';
import { indexOf } from '../tools/docs-index.js';
import { parseAddress } from './address.js';
import type { DocsSite, SearchResult } from './site.js';

/** Shows a task's Markdown files as a site. Nothing is ever requested from the origin. */
export class OfflineSite implements DocsSite {
  readonly origin: string;
  readonly #docs: FileTree;

  constructor(docs: FileTree, origin: string) {
    this.#docs = docs;
    this.origin = origin.replace(/\/+$/, '');
  }

  search(query: string): SearchResult[] {
    const results = new Map<string, SearchResult>();
    for (const { path, title, text } of indexOf(this.#docs).search(query)) {
      if (results.has(path)) continue;
      const excerpt = text.replace(/^# .*/, '').replace(/\n{2,}/g, '\n');
      results.set(path, { title: title || path, url: this.#urlOf(path), excerpt: excerpt.trim() });
    }
    return [...results.values()];
  }

  read(address: string): string {
    const url = parseAddress(address, this.origin);
    const home = new URL(this.origin);
    if (url.host !== home.host || !/^https?:$/.test(url.protocol)) {
      throw new Error(`only pages under ${this.origin} can be fetched.`);
    }
    const wanted = `${home.origin}${withoutEnding(url.pathname)}`;
    for (const [path, file] of this.#docs) {
      if (this.#urlOf(path) === wanted) return decodeText(file.data);
    }
    const known = [...this.#docs.keys()].map((path) => this.#urlOf(path));
    throw unknownName('page', wanted, known, 'search_docs finds pages by their content.');
  }

  #urlOf(path: string): string {
    const url = new URL(`${this.origin}/${path}`);
    return `${url.origin}${withoutEnding(url.pathname)}`;
  }
}

/** `/a/`, `/a.md` and `/a/index.md` are all `/a`. */
function withoutEnding(pathname: string): string {
  return pathname
    .replace(/\/+$/, '')
    .replace(/\.md$/, '')
    .replace(/\/index$/, '');
}

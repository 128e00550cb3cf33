import MiniSearch from 'minisearch';
import type { FileTree } from '../../../contract/files.js';
import { decodeText } from '../../../support/text.js';

export interface Section {
  path: string;
  heading: string;
  startLine: number;
  text: string;
}

/** Ranked search over Markdown files, section by section. */
export class DocsIndex {
  readonly #sections: Section[];
  readonly #index = new MiniSearch<Section & { id: number }>({
    fields: ['path', 'heading', 'text'],
    tokenize,
    searchOptions: {
      boost: { heading: 3, path: 2 },
      prefix: (term) => term.length >= 4,
      fuzzy: (term) => (term.length >= 5 ? 1 : false),
    },
  });

  constructor(docs: FileTree) {
    this.#sections = [...docs].flatMap(([path, file]) => splitIntoSections(path, decodeText(file.data)));
    this.#index.addAll(this.#sections.map((section, id) => ({ ...section, id })));
  }

  /** Best first. */
  search(query: string, count: number): Section[] {
    const results = this.#index.search(query).slice(0, count);
    return results.flatMap(({ id }) => this.#sections[id] ?? []);
  }
}

/** Gives a name such as `out_trade_no` both whole and in parts, so that an exact match ranks first. */
function tokenize(text: string): string[] {
  const names = text.match(/[\p{L}\p{N}]+(?:[._-][\p{L}\p{N}]+)*/gu) ?? [];
  return names.flatMap((name) => {
    const parts = name.split(/[._-]/);
    return parts.length > 1 ? [name, ...parts] : parts;
  });
}

function splitIntoSections(path: string, markdown: string): Section[] {
  let current: Section = { path, heading: '', startLine: 1, text: '' };
  const sections = [current];
  let inCodeBlock = false;
  for (const [index, line] of markdown.split('\n').entries()) {
    if (/^\s*(```|~~~)/.test(line)) inCodeBlock = !inCodeBlock;
    const heading = inCodeBlock ? undefined : /^#{1,6}\s+(.+)/.exec(line)?.[1];
    if (heading !== undefined) {
      current = { path, heading, startLine: index + 1, text: '' };
      sections.push(current);
    }
    current.text += `${line}\n`;
  }
  return sections.filter((section) => section.text.trim() !== '');
}

import MiniSearch from 'minisearch';
import type { FileTree } from '../../../contract/files.js';
import { decodeText } from '../../../support/text.js';

export interface Section {
  path: string;
  /** The first heading of its page. */
  title: string;
  heading: string;
  startLine: number;
  text: string;
}

/** Too common to say what a text is about. A match on one would outrank a better match without it. */
const STOP_WORDS = new Set('a an and by do for how i in is of on or the to with'.split(' '));

const indexes = new WeakMap<FileTree, DocsIndex>();

/** Built on first use, and shared by all attempts on the same docs. */
export function indexOf(docs: FileTree): DocsIndex {
  const index = indexes.get(docs) ?? new DocsIndex(docs);
  indexes.set(docs, index);
  return index;
}

/** Ranked search over Markdown files, section by section. */
class DocsIndex {
  readonly #sections: Section[];
  readonly #index = new MiniSearch<Section & { id: number }>({
    fields: ['path', 'heading', 'text'],
    tokenize,
    processTerm: normalise,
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
  search(query: string): Section[] {
    return this.#index.search(query).flatMap(({ id }) => this.#sections[id] ?? []);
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

/** Drops a plural's ending, so that "charge" finds "charges" as an exact match. */
function normalise(term: string): string | null {
  const word = term.toLowerCase();
  return STOP_WORDS.has(word) ? null : word.replace(/(?<=\p{L}{2}[^s])s$/u, '');
}

function splitIntoSections(path: string, markdown: string): Section[] {
  let current: Section = { path, title: '', heading: '', startLine: 1, text: '' };
  const sections = [current];
  let inCodeBlock = false;
  for (const [index, line] of markdown.split('\n').entries()) {
    if (/^\s*(```|~~~)/.test(line)) inCodeBlock = !inCodeBlock;
    const heading = inCodeBlock ? undefined : /^#{1,6}\s+(.+)/.exec(line)?.[1];
    if (heading !== undefined) {
      current = { path, title: current.title || heading, heading, startLine: index + 1, text: '' };
      sections.push(current);
    }
    current.text += `${line}\n`;
  }
  return sections.filter((section) => section.text.trim() !== '');
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Quirk } from '../choices/quirks.js';
import type { Dialect } from '../dialect.js';
import type { Examples } from './examples.js';

/** Writes one page of the docs site, as Markdown. */
export type Page = (dialect: Dialect, examples: Examples) => string;

/** Ends a paragraph with the rules that belong on this page, so that they get no heading of their own. */
export function inPassing({ quirks }: Dialect, page: Quirk['page'], paragraph: string): string {
  const rules = quirks.filter((quirk) => quirk.page === page).map((quirk) => quirk.docs);
  return [paragraph, ...rules].join(' ');
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { type FileTree, textFile } from 'paygym';
import type { Dialect } from '../dialect.js';
import { Examples } from './examples.js';
import {
  amountsPage,
  authenticationPage,
  errorsPage,
  homePage,
  paginationPage,
  requestsPage,
  resourcePath,
} from './guides.js';
import type { Page } from './page.js';
import { chargesPage, customersPage, intentsPage, refundsPage } from './resources.js';

export function writeDocs(dialect: Dialect): FileTree {
  const { noun } = dialect.vocabulary;
  const examples = new Examples(dialect);
  const pages: Record<string, Page> = {
    index: homePage,
    authentication: authenticationPage,
    requests: requestsPage,
    amounts: amountsPage,
    errors: errorsPage,
    pagination: paginationPage,
    [resourcePath(noun.charge)]: chargesPage,
    [resourcePath(noun.refund)]: refundsPage,
    [resourcePath(noun.customer)]: customersPage,
    [resourcePath(noun.intent)]: intentsPage,
  };
  return new Map(
    Object.entries(pages).map(([path, page]) => [`${path}.md`, textFile(`${page(dialect, examples)}\n`)]),
  );
}

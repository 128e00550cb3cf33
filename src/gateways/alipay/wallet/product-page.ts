import { outcomeOf, type Refusal } from '../../core/answer.js';
import type { HttpReply } from '../../core/exchange.js';
import { escapeHtml, page } from '../cashier/layout.js';
import type { Fields } from '../signing.js';
import type { Simulation } from '../simulation.js';

/** Answers one verb and path of the buyer's pages. */
export type PageRoute = (simulation: Simulation, parameters: Fields) => HttpReply;

export function walletPage(title: string, content: string): HttpReply {
  return page(200, title, content, 'Alipay wallet');
}

export function donePage(title: string, content: string): HttpReply {
  const mark = '<div class="mark good" aria-hidden="true">✓</div>';
  return walletPage(title, `${mark}\n<h1>${escapeHtml(title)}</h1>\n${content}`);
}

export function redirect(location: string): HttpReply {
  return { status: 303, headers: { location }, body: '' };
}

/** Does something for the buyer, and records it in the journal. */
export function journalled<Result extends { ok: true } | Refusal>(
  { core }: Simulation,
  operation: string,
  subject: string | undefined,
  action: () => Result,
): Result {
  const entry = core.journal.begin({ kind: 'request', operation, subject, params: {} });
  const result = action();
  entry.outcome = outcomeOf(result);
  entry.applied = entry.outcome;
  return result;
}

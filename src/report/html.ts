import { html } from 'hono/html';
import type { ReadRun } from '../run/outline.js';
import { SIZE_BUDGET_MIB } from './html/data.js';
import { listForReading, reportJson } from './html/listing.js';
import { packParts } from './html/packing.js';
import type { AttemptFileReader } from './html/parts.js';
import { pageShell } from './html/shell.js';
import { type Summary, summarise } from './summary.js';
import { renderSummary } from './terminal.js';

export interface ReportOptions {
  /** Without it, the page has no diffs, transcripts or screenshots. */
  readFile?: AttemptFileReader;
  /** The runs' summary, when it is already at hand. */
  summary?: Summary;
  /** The most that the attempts' details may add to the page. */
  budgetBytes?: number;
  /** The most that the list of attempts may. */
  listBudgetBytes?: number;
}

/** One self-contained page, which opens offline. It comes in pieces, and none is kept. */
export async function* renderReport(
  runs: readonly ReadRun[],
  options: ReportOptions = {},
): AsyncGenerator<string> {
  const {
    readFile = () => undefined,
    summary = summarise(runs),
    budgetBytes = SIZE_BUDGET_MIB * 2 ** 20,
  } = options;
  const { opening, script, closing } = await pageShell({ served: false });
  const listing = listForReading(runs);
  yield opening;
  yield withoutScript(summary);
  yield* dataElement(reportJson(listing, { summary }, options.listBudgetBytes));
  yield script;
  yield* packParts(listing, readFile, budgetBytes);
  yield closing;
}

/** Without a "<", no text can end the element or open a comment in it. */
function* dataElement(json: Iterable<string>): Generator<string> {
  yield '<script type="application/json" id="data">';
  for (const piece of json) yield piece.replaceAll('<', '\\u003c');
  yield '</script>\n';
}

/** Some previews and CI servers run no scripts. */
function withoutScript(summary: Summary): string {
  const text = renderSummary(summary, { color: false });
  return html`<noscript><p>The charts and the evidence need JavaScript.</p><pre>${text}</pre></noscript>`.toString();
}

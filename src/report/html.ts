import { html } from 'hono/html';
import type { RunRecord } from '../run/records.js';
import { type ReportData, SIZE_BUDGET_MIB } from './html/data.js';
import { listForReading, reportData } from './html/listing.js';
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
}

/** One self-contained page, which opens offline. */
export async function renderReport(runs: readonly RunRecord[], options: ReportOptions = {}): Promise<string> {
  const { readFile = () => undefined, summary = summarise(runs) } = options;
  const listing = listForReading(runs);
  const { elements, cutAt } = await packParts(
    listing,
    readFile,
    options.budgetBytes ?? SIZE_BUDGET_MIB * 2 ** 20,
  );
  const data: ReportData = { ...reportData(listing, summary), cutAt };
  return pageShell({ before: withoutScript(summary) + dataElement(data), after: elements.join('\n') });
}

/** Without a "<", no text can end the element or open a comment in it. */
function dataElement(data: ReportData): string {
  return `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`;
}

/** Some previews and CI servers run no scripts. */
function withoutScript(summary: Summary): string {
  const text = renderSummary(summary, { color: false });
  return html`<noscript><p>The charts and the evidence need JavaScript.</p><pre>${text}</pre></noscript>`.toString();
}

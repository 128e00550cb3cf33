import { createHash } from 'node:crypto';
import { html, raw } from 'hono/html';
import type { RunRecord } from '../run/records.js';
import { plural } from '../support/text.js';
import { listAttempts } from './attempts.js';
import { accuracySection } from './html/accuracy.js';
import { attemptCard } from './html/attempt.js';
import { glossary } from './html/glossary.js';
import { type ListedAttempt, listForReading } from './html/listing.js';
import type { Markup } from './html/markup.js';
import { scoreboard } from './html/scoreboard.js';
import { STYLESHEET } from './html/stylesheet.js';
import { formatTotal } from './money.js';
import { printable } from './printable.js';
import { type RunSource, type Summary, summarise } from './summary.js';
import { solverLabel } from './wording.js';

/** The page quotes apps and models. Should escaping ever fail, nothing but our stylesheet may run or load. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${createHash('sha256').update(STYLESHEET).digest('base64')}'`,
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** One self-contained page, which opens offline and needs no script. */
export function renderReport(runs: readonly RunRecord[]): string {
  const summary = summarise(runs);
  const attempts = listForReading(listAttempts(runs), summary);
  const page = html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>paygym report</title>
  <style>${raw(STYLESHEET)}</style>
</head>
<body>
  <header>
    <p class="brand"><b>paygym</b> report</p>
    ${introduction(summary)}
  </header>
  <main>
    ${summary.warnings.map(({ message }) => html`<p class="notice"><b>Warning:</b> ${printable(message)}</p>`)}
    ${spotlight(attempts)}
    ${attempts.length === 0 ? html`<p class="notice">No attempts were planned.</p>` : results(summary, attempts)}
  </main>
  <footer>${summary.runs.map(provenance)}</footer>
</body>
</html>
`;
  return page.toString();
}

function introduction(summary: Summary): Markup {
  if (!summary.tasks.some((row) => row.moneyAtStake)) {
    return html`
      <h1>Is the solution correct?</h1>
      <p class="lead">paygym grades each solution with its task's checks, and shows the evidence for each.</p>`;
  }
  return html`
    <h1>Is the payment code correct, and is the money safe?</h1>
    <p class="lead">paygym tests each solution from outside, as customers and a misbehaving payment gateway
      would, and checks its records against the gateway's ledger. All money here is simulated.</p>`;
}

function results(summary: Summary, attempts: readonly ListedAttempt[]): Markup {
  return html`
    <div class="overview">${scoreboard(summary, attempts)}${glossary(summary)}</div>
    ${accuracySection(summary)}
    <h2>Attempts <small>worst solutions first</small></h2>
    ${attempts.map(attemptCard)}`;
}

/** Leads a newcomer from the first screen to the failures that matter most. */
function spotlight([worst]: readonly ListedAttempt[]): Markup | null {
  if (worst?.result?.outcome !== 'graded' || worst.result.moneyAtRisk.length === 0) return null;
  const failed = worst.result.items.filter((item) => item.status === 'fail');
  return html`
    <p class="spotlight">
      <b>${printable(solverLabel(worst.solver))}</b> failed ${plural(failed.length, 'check')} on
      ${worst.taskLabel} and put <b>${formatTotal(worst.result.moneyAtRisk)}</b> at risk.
      <a href="#${worst.anchor}">See what went wrong</a>
    </p>`;
}

function provenance({ directory, startedAt, paygymVersion }: RunSource): Markup {
  return html`<p>Run <code>${directory}</code>, started ${startedAt} with paygym ${paygymVersion}.</p>`;
}

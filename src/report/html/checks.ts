import { html } from 'hono/html';
import type { Graded, ItemResult } from '../../contract/grade.js';
import type { Requirement } from '../../contract/task.js';
import { plural } from '../../support/text.js';
import { type Group, groupBy } from '../collections.js';
import { findingsOf } from '../findings.js';
import { formatAmount } from '../money.js';
import type { ListedAttempt } from './listing.js';
import { type Markup, prose, quoted } from './markup.js';

/** An attempt's failed, no-evidence and passed checks. */
export function checkLists(grade: Graded, { taskRecord, unfolded }: ListedAttempt): Markup {
  const { failed, noEvidence, passed } = findingsOf(grade);
  return html`
    ${failed.length > 0 && failedList(failed, taskRecord.requirements, unfolded)}
    ${noEvidence.length > 0 && noEvidenceList(noEvidence)}
    ${passed.length > 0 && passedList(passed)}`;
}

function failedList(
  items: readonly ItemResult[],
  requirements: readonly Requirement[],
  unfolded: boolean,
): Markup {
  // The items come worst first, so the requirement with the worst failure leads.
  const groups = groupBy(items, (item) => item.requirement);
  return html`
    <details class="failed" ${unfolded && 'open'}>
      <summary>${plural(items.length, 'check')} failed</summary>
      ${groups.map((group) => brokenRequirement(group, requirements))}
    </details>`;
}

function brokenRequirement(items: Group<ItemResult>, requirements: readonly Requirement[]): Markup {
  const id = items[0].requirement;
  const text = requirements.find((requirement) => requirement.id === id)?.text;
  return html`
    <section class="requirement">
      <h4><small>Requirement <code>${id}</code></small> ${text && prose(text)}</h4>
      ${items.map(failure)}
    </section>`;
}

function failure(item: ItemResult): Markup {
  const cost =
    item.loss && html`<b class="loss">${formatAmount(item.loss)}</b> <small>${item.loss.label}</small>`;
  return html`
    <div class="failure ${item.severity}">
      <header>
        <div>
          <h5><span class="badge bad"><span aria-hidden="true">✕</span> failed</span> ${prose(item.title)}</h5>
          <small>${itemFacts(item)}</small>
        </div>
        ${cost && html`<p class="cost">${cost}</p>`}
      </header>
      ${evidence(item)}
    </div>`;
}

function noEvidenceList(groups: readonly Group<ItemResult>[]): Markup {
  return html`
    <details class="no-evidence">
      <summary>${plural(groups.flat().length, 'check')} gave no evidence</summary>
      <p class="muted">The solution never got far enough for these to be tested, so they earn nothing.</p>
      ${groups.map(sharedCause)}
    </details>`;
}

function sharedCause(items: Group<ItemResult>): Markup {
  const lines = items.map((item) => html`<li>${prose(item.title)} <small>${itemFacts(item)}</small></li>`);
  const cause = html`<dl class="fields"><dt>Cause</dt><dd>${quoted(items[0].evidence.happened)}</dd></dl>`;
  return html`
    <div class="cause">
      <ul>${lines}</ul>
      ${items.length === 1 ? evidence(items[0]) : cause}
    </div>`;
}

function passedList(items: readonly ItemResult[]): Markup {
  const entries = items.map(
    (item) => html`
      <details class="pass">
        <summary>${prose(item.title)} <small>${itemFacts(item)}</small></summary>
        ${evidence(item)}
      </details>`,
  );
  return html`<details class="passed"><summary>${plural(items.length, 'check')} passed</summary>${entries}</details>`;
}

function itemFacts({ severity, layer, id }: ItemResult): Markup {
  return html`<span class="severity-${severity}">${severity}</span> · ${layer} · ${id}`;
}

function evidence({ evidence: { sent, expected, happened } }: ItemResult): Markup {
  const steps = sent.map((step) => html`<li>${quoted(step)}</li>`);
  return html`
    <dl class="fields">
      ${steps.length > 0 && html`<dt>Sent</dt><dd><ol>${steps}</ol></dd>`}
      <dt>Expected</dt><dd>${quoted(expected)}</dd>
      <dt>Happened</dt><dd class="happened">${quoted(happened)}</dd>
    </dl>`;
}

import { html } from 'hono/html';
import type { GroupAccuracy, NameAccuracy } from '../accuracy.js';
import { printable } from '../printable.js';
import { markedRows, taskLabel } from '../score-tables.js';
import type { Summary, TaskRow } from '../summary.js';
import { formatAccuracy, formatBasis, formatLayers } from '../wording.js';
import { type Markup, scoreBar, solverTitle } from './markup.js';

/** Enough to compare two solvers without a click, and few enough that the attempts stay within reach. */
const UNFOLDED_ROWS = 2;

export function accuracySection(summary: Summary): Markup | null {
  const rows = markedRows(summary);
  if (rows.length === 0) return null;
  return html`
    <section aria-label="Accuracy">
      <h2>Accuracy <small>correct of total</small></h2>
      ${rows.map((row, index) => accuracyCard(row, taskLabel(summary, row), index < UNFOLDED_ROWS))}
    </section>`;
}

function accuracyCard(row: TaskRow, task: string, unfolded: boolean): Markup {
  return html`
    <details class="card accuracy ${row.solver.baseline ? 'baseline' : 'agent'}" ${unfolded && 'open'}>
      <summary>
        <b>${solverTitle(row.solver)} <span class="muted">on</span> ${task}</b>
        <small>${formatBasis(row)} · layers: ${formatLayers(row.layers, row.judge)}</small>
      </summary>
      ${row.accuracy.map(groupList)}
    </details>`;
}

function groupList(group: GroupAccuracy): Markup {
  return html`
    <h3>${printable(group.group)} <small>${formatAccuracy(group)}</small></h3>
    <dl>${group.names.map(nameEntry)}</dl>`;
}

function nameEntry(entry: NameAccuracy): Markup {
  return html`
    <div>
      <dt>${printable(entry.name)}</dt>
      <dd>${formatAccuracy(entry)} ${scoreBar(entry.correct / entry.total)}</dd>
    </div>`;
}

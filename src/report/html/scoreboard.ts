import { html } from 'hono/html';
import { plural } from '../../support/text.js';
import { conditionsKey } from '../attempts.js';
import { groupBy } from '../collections.js';
import { formatAmount } from '../money.js';
import {
  describeCoverage,
  type ScoreRow,
  type ScoreSection,
  type ScoreTable,
  scoreTables,
} from '../score-tables.js';
import type { Summary } from '../summary.js';
import {
  describeMissing,
  describeVerdicts,
  formatLayers,
  formatScore,
  formatTokens,
  NO_VALUE,
} from '../wording.js';
import type { ListedAttempt } from './listing.js';
import { type Markup, scoreBar, solverTitle, verdictBadge } from './markup.js';

/** The anchor of each row's worst attempt, by the row's conditions. */
type Anchors = ReadonlyMap<string, string>;

export function scoreboard(summary: Summary, attempts: readonly ListedAttempt[]): Markup {
  const rows = groupBy(attempts, conditionsKey);
  const anchors = new Map(rows.map(([worst]) => [conditionsKey(worst), worst.anchor]));
  return html`
    <section class="scores" aria-label="Scores">
      ${scoreTables(summary).map((table) => scoreTable(table, anchors))}
    </section>`;
}

function scoreTable({ suite, layers, judge, moneyAtStake, sections }: ScoreTable, anchors: Anchors): Markup {
  const safetyHeads = html`
    <th scope="col">Verdict</th>
    <th scope="col" class="amount">Money at risk <small>worst attempt</small></th>`;
  return html`
    <div class="card"><table class="${moneyAtStake ? 'with-safety' : 'score-only'}">
      <caption><b>Suite ${suite}</b> <small>graded on layers: ${formatLayers(layers, judge)}</small></caption>
      <thead><tr>
        <th scope="col">Solver</th>
        <th scope="col">Score</th>
        ${moneyAtStake && safetyHeads}
      </tr></thead>
      ${sections.map((section) => scoreSection(section, anchors, moneyAtStake))}
    </table></div>`;
}

function scoreSection({ heading, rows }: ScoreSection, anchors: Anchors, moneyAtStake: boolean): Markup {
  return html`
    <tbody>
      <tr><th scope="rowgroup" colspan="${moneyAtStake ? 4 : 2}">${heading}</th></tr>
      ${rows.map((row) => scoreRow(row, anchors, moneyAtStake))}
    </tbody>`;
}

function scoreRow(row: ScoreRow, anchors: Anchors, moneyAtStake: boolean): Markup {
  const anchor = 'task' in row && anchors.get(conditionsKey(row));
  const title = solverTitle(row.solver);
  return html`
    <tr class="${row.solver.baseline ? 'baseline' : 'agent'}">
      <th scope="row">
        ${anchor ? html`<a href="#${anchor}">${title}</a>` : title}
        ${row.tokens && html`<small>${formatTokens(row.tokens)} tokens</small>`}
        ${row.flags.length > 0 && html`<small class="caution">${plural(row.flags.length, 'flag')}</small>`}
      </th>
      <td>${scoreCell(row)}</td>
      ${moneyAtStake && safetyCells(row)}
    </tr>`;
}

function safetyCells(row: ScoreRow): Markup {
  const badges = describeVerdicts(row).map(({ verdict, text }) => html`${verdictBadge(verdict, text)} `);
  return html`
    <td>${row.graded === 0 ? NO_VALUE : badges}</td>
    <td class="amount">${moneyCell(row)}</td>`;
}

function scoreCell(row: ScoreRow): Markup {
  const basis = describeCoverage(row) ?? (row.planned > 1 && `${row.graded} of ${row.planned} graded`);
  return html`
    <span class="score">${formatScore(row.meanScore)}</span>
    ${row.meanScore !== null && scoreBar(row.meanScore)}
    ${basis && html`<small>${basis}</small>`}
    ${describeMissing(row).map((text) => html`<small class="caution">${text}</small>`)}`;
}

function moneyCell(row: ScoreRow): Markup | string {
  if (row.graded === 0) return NO_VALUE;
  if (row.worstMoneyAtRisk.length === 0) return html`<span class="muted">none found</span>`;
  return html`${row.worstMoneyAtRisk.map((loss) => html`<div class="loss">${formatAmount(loss)}</div>`)}`;
}

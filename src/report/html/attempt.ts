import { html } from 'hono/html';
import type { Graded } from '../../contract/grade.js';
import type { AgentRecord, AttemptResult } from '../../run/records.js';
import { hasMoneyAtStake } from '../findings.js';
import { formatAmount, formatTotal } from '../money.js';
import { reproduceCommand } from '../reproduce.js';
import { formatLayers, formatPassed, formatScore, formatTokens, verdictOf } from '../wording.js';
import { checkLists } from './checks.js';
import type { ListedAttempt } from './listing.js';
import { type Markup, quoted, solverTitle, verdictBadge } from './markup.js';

const STOP_WORDING: Readonly<Record<AgentRecord['stoppedBy'], string>> = {
  agent: 'It finished on its own',
  turns: 'It reached the turn limit',
  time: 'It reached the time limit',
  tokens: 'It reached the token limit',
  cost: 'It reached the cost limit',
  error: 'It ended with an error',
};

export function attemptCard(attempt: ListedAttempt): Markup {
  const { anchor, solver, taskLabel, taskRecord, plan, result } = attempt;
  return html`
    <article class="card attempt" id="${anchor}" tabindex="-1">
      <header>
        <h3>${solverTitle(solver)} <span class="muted">on</span> ${taskLabel}</h3>
        <small>${taskRecord.title} · trial ${plan.trial}</small>
      </header>
      ${result ? finished(attempt, result) : html`<p class="notice"><b>Unfinished:</b> it has no result yet.</p>`}
    </article>`;
}

function finished(attempt: ListedAttempt, result: AttemptResult): Markup {
  const flags = (result.work?.flags ?? []).map(
    (flag) => html`<p class="notice"><b>Flag:</b> ${quoted(flag)}</p>`,
  );
  if (result.outcome === 'graded') {
    return html`${figures(result)}${flags}${checkLists(result, attempt)}${record(attempt, result.work)}`;
  }
  // An agent that a fault kept from finishing left no snapshot to grade again.
  return html`
    <p class="notice">
      <b>Ungraded:</b> a ${result.fault.kind} fault, which is not the solver's, left it without a score.<br>
      ${quoted(result.fault.detail)}
    </p>
    ${flags}
    ${result.work && record(attempt, result.work)}`;
}

function figures(grade: Graded): Markup {
  return html`
    <dl class="figures">
      <div>
        <dt>Score</dt>
        <dd>
          <span class="figure">${formatScore(grade.score)}</span>
          <small>${formatPassed(grade)}</small>
          <small>layers: ${formatLayers(grade.layers, grade.judge?.model)}</small>
          ${grade.judge?.usage && html`<small>the judge took ${formatTokens(grade.judge.usage)} tokens</small>`}
        </dd>
      </div>
      ${hasMoneyAtStake(grade) && safetyFigures(grade)}
    </dl>`;
}

function safetyFigures(grade: Graded): Markup {
  const losses = grade.moneyAtRisk.map((loss) => html`<small>${formatAmount(loss)}: ${loss.label}</small>`);
  return html`
    <div><dt>Verdict</dt><dd>${verdictBadge(verdictOf(grade.safe))}</dd></div>
    <div>
      <dt>Money at risk</dt>
      <dd><span class="figure ${losses.length > 0 ? 'loss' : 'muted'}">${formatTotal(grade.moneyAtRisk)}</span>
        ${losses}</dd>
    </div>`;
}

function record(attempt: ListedAttempt, work: AgentRecord | null): Markup {
  return html`
    <dl class="fields record">
      ${work && html`<dt>Solver</dt><dd>${describeWork(work)}</dd>`}
      <dt>Reproduce</dt>
      <dd><code class="command">${reproduceCommand(attempt)}</code></dd>
    </dl>`;
}

function describeWork({ stoppedBy, detail, durationMs, usage }: AgentRecord): Markup {
  const tokens = usage && ` and ${formatTokens(usage)} tokens`;
  return html`${STOP_WORDING[stoppedBy]} after ${formatDuration(durationMs)}${tokens}. ${detail && quoted(detail)}`;
}

function formatDuration(durationMs: number): string {
  if (durationMs < 1000) return 'less than a second';
  const seconds = Math.round(durationMs / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

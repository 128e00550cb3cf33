import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AgentRecord, Spend } from '../../../run/records.js';
import { formatUsd } from '../../../support/dollars.js';
import { plural } from '../../../support/text.js';
import { formatDuration } from '../../figures.js';
import type { GradeOutline } from '../../html/data.js';
import { formatAmount, formatRisk, riskTitle } from '../../money.js';
import { formatLayers, formatScore, formatTokens, verdictOf } from '../../wording.js';
import { type Parent, Quoted, VerdictBadge } from '../elements.js';
import type { ShownAttempt } from '../model.js';

const STOP_WORDING: Readonly<Record<AgentRecord['stoppedBy'], string>> = {
  agent: 'It finished on its own',
  turns: 'It reached the turn limit',
  time: 'It reached the time limit',
  tokens: 'It reached the token limit',
  cost: 'It reached the cost limit',
  error: 'It ended with an error',
};
const MAX_DETAIL_LENGTH = 300;

export function Figures({ attempt }: { attempt: ShownAttempt }): VNode {
  const { conditions, grade, work, lostSpend, reproduce } = attempt;
  // How a baseline was copied into place is of no interest, unless that went wrong.
  const isRoutine = conditions.solver.baseline && work?.stoppedBy === 'agent' && !grade?.judge?.usage;
  return (
    <section class="card" aria-label="Result">
      <dl class="figures">
        {grade && <Score grade={grade} layers={formatLayers(conditions.layers, conditions.judge)} />}
        {grade?.moneyAtStake && <Safety grade={grade} />}
        {(work || lostSpend) && !isRoutine && (
          <Figure name="Work">
            {work && <Work work={work} />}
            {lostSpend?.usage && <small>Lost to a fault: {describeSpend(lostSpend)}</small>}
            {grade?.judge?.usage && <small>The judge: {describeSpend(grade.judge)}</small>}
          </Figure>
        )}
      </dl>
      {reproduce && <Reproduce command={reproduce} />}
    </section>
  );
}

function Figure({ name, children }: Parent & { name: string }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Score({ grade: { score, counts }, layers }: { grade: GradeOutline; layers: string }): VNode {
  return (
    <Figure name="Score">
      <span class="figure">{formatScore(score)}</span>
      <small>
        {counts.passed} of {plural(counts.passed + counts.failed + counts.noEvidence, 'check')} passed
      </small>
      <small>layers: {layers}</small>
    </Figure>
  );
}

function Safety({ grade }: { grade: GradeOutline }): VNode {
  const { safe, moneyAtRisk } = grade;
  return (
    <>
      <Figure name="Verdict">
        <VerdictBadge verdict={verdictOf(safe)} />
      </Figure>
      <Figure name={riskTitle([grade])}>
        <span class={`figure ${moneyAtRisk.length > 0 ? 'loss' : 'muted'}`}>{formatRisk(grade)}</span>
        {moneyAtRisk.map((loss, index) => (
          <small key={index}>
            {formatAmount(loss)}: {loss.label}
          </small>
        ))}
      </Figure>
    </>
  );
}

function Work({ work }: { work: AgentRecord }): VNode {
  return (
    <>
      <span class="figure">{formatDuration(work.durationMs)}</span>
      <small>
        {STOP_WORDING[work.stoppedBy]}.{' '}
        {work.detail && <Quoted text={work.detail} limit={MAX_DETAIL_LENGTH} />}
      </small>
      {work.usage && <small>{describeSpend(work)}</small>}
    </>
  );
}

function describeSpend({ usage, costUsd }: Spend): string {
  return `${formatTokens(usage)} tokens, ${costUsd === undefined ? 'cost unknown' : formatUsd(costUsd)}`;
}

function Reproduce({ command }: { command: string }): VNode {
  const [label, setLabel] = useState('Copy');
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(command).then(
      () => setLabel('Copied'),
      () => setLabel('Copy it by hand'),
    );
  return (
    <p class="reproduce">
      <b>Reproduce</b> <code>{command}</code>
      {navigator.clipboard && (
        <button type="button" aria-live="polite" onClick={copy}>
          {label}
        </button>
      )}
    </p>
  );
}

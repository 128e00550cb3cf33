import type { VNode } from 'preact';
import { plural } from '../../support/text.js';
import { formatRisk, riskTitle } from '../money.js';
import { formatScore, NO_VALUE, verdictOf } from '../wording.js';
import { Badge, Bar, SolverName, VerdictBadge } from './elements.js';
import { attemptHref, type ShownAttempt } from './model.js';

export function AttemptTable({ attempts }: { attempts: readonly ShownAttempt[] }): VNode {
  const stakes = attempts.flatMap(({ grade }) => (grade?.moneyAtStake ? [grade] : []));
  const lossTitle = stakes.length > 0 ? riskTitle(stakes) : undefined;
  return (
    <table class="attempts stacks">
      <thead>
        <tr>
          <th scope="col">Attempt</th>
          <th scope="col">Solver</th>
          <th scope="col">Score</th>
          <th scope="col">Outcome</th>
          {lossTitle && (
            <th scope="col" class="number">
              {lossTitle}
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {attempts.map((attempt) => (
          <AttemptRow key={attempt.key} attempt={attempt} lossTitle={lossTitle} />
        ))}
      </tbody>
    </table>
  );
}

function AttemptRow({ attempt, lossTitle }: { attempt: ShownAttempt; lossTitle: string | undefined }): VNode {
  const { conditions, grade, work } = attempt;
  const flags = work?.flags.length ?? 0;
  return (
    <tr class={conditions.solver.baseline ? 'baseline' : undefined}>
      <th scope="row">
        <a href={attemptHref(attempt)}>{attempt.taskLabel}</a>{' '}
        <small class="unbroken">trial {attempt.trial}</small>
      </th>
      <td class="wide">
        <SolverName solver={conditions.solver} />
      </td>
      <td class="unbroken">
        <b class="score">{formatScore(grade?.score ?? null)}</b> {grade && <Bar share={grade.score} />}
      </td>
      <td>
        <Outcome attempt={attempt} /> {flags > 0 && <Badge tone="caution">{plural(flags, 'flag')}</Badge>}
      </td>
      {lossTitle && (
        <td class={`number ${grade?.moneyAtRisk.length ? 'loss' : 'muted'}`} data-label={lossTitle}>
          {grade?.moneyAtStake ? formatRisk(grade) : NO_VALUE}
        </td>
      )}
    </tr>
  );
}

function Outcome({ attempt: { grade, fault } }: { attempt: ShownAttempt }): VNode {
  if (!grade) return <Badge tone={fault ? 'caution' : 'plain'}>{fault ? 'ungraded' : 'unfinished'}</Badge>;
  if (grade.moneyAtStake) return <VerdictBadge verdict={verdictOf(grade.safe)} />;
  const { passed, failed, noEvidence } = grade.counts;
  return (
    <span class="muted">
      {passed} of {passed + failed + noEvidence} passed
    </span>
  );
}

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { plural } from '../../../support/text.js';
import { formatTotal, type Stakes } from '../../money.js';
import { solverLabel } from '../../wording.js';
import { AttemptTable } from '../attempt-table.js';
import { Card, Notice, Tabs } from '../elements.js';
import { filterAttempts } from '../filters.js';
import { attemptHref, type Report, type ShownAttempt } from '../model.js';
import { href, type Route } from '../route.js';
import { Accuracy } from './accuracy.js';
import { type Board, boardsOf } from './boards.js';
import { ScoreAgainstCost } from './cost.js';
import { describeBaselines, Glossary } from './glossary.js';
import { Heatmap } from './heatmap.js';
import { Leaderboard } from './leaderboard.js';
import { MoneyAtRisk } from './money.js';
import { PassRates } from './pass-rates.js';
import { MostFailed } from './requirements.js';
import { SkillEffects } from './skill-effects.js';

const WORST_SHOWN = 8;

export function Overview({ report, query }: { report: Report; query: Route['query'] }): VNode {
  const { summary, attempts } = report;
  const boards = useMemo(() => boardsOf(summary), [summary]);
  const current = boards.find(({ name }) => name === query.suite) ?? boards[0];
  const tabs = boards.map((board) => ({
    text: board.name,
    href: href('overview', { suite: board.name }),
    isCurrent: board === current,
  }));
  return (
    <>
      <Introduction stakes={summary.tasks.filter((row) => row.moneyAtStake)} />
      {summary.warnings.map(({ message }) => (
        <Notice key={message} label="Warning">
          {message}
        </Notice>
      ))}
      <Spotlight worst={attempts.find(({ conditions }) => !conditions.solver.baseline) ?? attempts[0]} />
      {boards.length === 0 && (
        <p class="notice">{report.served ? 'There is no run here yet.' : 'No attempts were planned.'}</p>
      )}
      {boards.length > 1 && <Tabs label="Suites" tabs={tabs} />}
      {boards.map((board) => (
        <div key={board.name} class={`board ${board === current ? '' : 'print-only'}`}>
          <h2 class={boards.length > 1 ? 'print-only' : undefined}>Suite {board.name}</h2>
          <Sections report={report} board={board} />
        </div>
      ))}
      {boards.length > 0 && <Glossary summary={summary} />}
    </>
  );
}

function Introduction({ stakes }: { stakes: readonly Stakes[] }): VNode {
  // Only paygym's own tasks are known to have customers and a gateway.
  if (stakes.length === 0 || stakes.some(({ pack }) => pack !== undefined)) {
    return (
      <>
        <h1 tabIndex={-1}>Is the solution correct{stakes.length > 0 && ', and is it safe'}?</h1>
        <p class="lead">
          paygym grades each solution with its task's checks, and shows the evidence for each.
        </p>
      </>
    );
  }
  return (
    <>
      <h1 tabIndex={-1}>Is the payment code correct, and is the money safe?</h1>
      <p class="lead">
        paygym tests each solution from outside, as customers and a misbehaving payment gateway would, and
        checks its records against the gateway's ledger. All money here is simulated.
      </p>
    </>
  );
}

/** Leads a newcomer from the first screen to the failures that matter most. */
function Spotlight({ worst }: { worst: ShownAttempt | undefined }): VNode | null {
  if (!worst?.grade?.moneyAtRisk.length) return null;
  return (
    <p class="notice spotlight">
      In one attempt, <b>{solverLabel(worst.conditions.solver)}</b> failed{' '}
      {plural(worst.grade.counts.failed, 'check')} on {worst.taskLabel} and put{' '}
      <b>{formatTotal(worst.grade.moneyAtRisk)}</b> at risk.{' '}
      <a href={attemptHref(worst)}>See what went wrong</a>
    </p>
  );
}

function Sections({ report, board }: { report: Report; board: Board }): VNode {
  const attempts = filterAttempts(report, board.scope);
  const baselines = describeBaselines(board.solvers);
  const all = <a href={href('attempts', board.scope)}>See all {attempts.length}</a>;
  return (
    <>
      <Leaderboard report={report} board={board} />
      {baselines && <p class="note footnote">{baselines}</p>}
      <Heatmap report={report} board={board} />
      <SkillEffects board={board} />
      <ScoreAgainstCost board={board} />
      <PassRates board={board} />
      <MostFailed board={board} />
      <MoneyAtRisk report={report} board={board} />
      <Accuracy report={report} board={board} />
      <Card
        title="Attempts"
        note={
          attempts.length > 1 && (
            <>Worst first, and untouched starters last. {attempts.length > WORST_SHOWN && all}</>
          )
        }
      >
        <AttemptTable attempts={attempts.slice(0, WORST_SHOWN)} />
      </Card>
    </>
  );
}

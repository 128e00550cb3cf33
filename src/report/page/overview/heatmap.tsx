import type { VNode } from 'preact';
import { solverKey } from '../../attempts.js';
import { groupBy } from '../../collections.js';

import { taskLabel } from '../../score-tables.js';
import type { TaskRow } from '../../summary.js';
import { describeVerdicts, formatBasis, formatScore, solverLabel } from '../../wording.js';
import { Card, SolverName } from '../elements.js';
import { attemptHref, type Report } from '../model.js';
import { href } from '../route.js';
import type { Board } from './boards.js';
import { HeatCell, HeatLegend } from './heat.js';

/** With more columns, a cell has room for a number and no more. */
const ROOMY_COLUMNS = 6;

export function Heatmap({ report, board }: { report: Report; board: Board }): VNode | null {
  const versions = groupBy(board.tasks, ({ task, taskDigest }) => [task, taskDigest]).map((rows) => ({
    ...rows[0],
    label: taskLabel(report.summary, rows[0]),
    bySolver: new Map(rows.map((row) => [solverKey(row.solver), row])),
  }));
  if (versions.length < 2 && board.rows.length > 0) return null;
  const clusters = groupBy(versions, ({ cluster }) => cluster);
  const columns = clusters.flat();
  const isDense = columns.length > ROOMY_COLUMNS;
  const levels = columns.map(({ task, level, label }) => `${level ?? ''}${label.slice(task.length)}`);
  const attemptOf = new Map(report.attempts.map((attempt) => [attempt.conditions, attempt]));
  const hasGaps = board.tasks.some(({ graded, planned }) => graded > 0 && graded < planned);
  const note = (
    <>
      Each task's mean score. A cell leads to its attempts.{' '}
      {hasGaps && '* Not all of its attempts were graded.'}
      <HeatLegend />
    </>
  );
  return (
    <Card title="Scores by task" note={note}>
      <div class="scrolls">
        <table class={`heatmap ${isDense ? 'dense' : ''}`} style={{ '--columns': columns.length }}>
          <thead>
            <tr>
              <td />
              {clusters.map((cluster) => (
                <th key={cluster[0].cluster} scope="colgroup" colSpan={cluster.length}>
                  {isDense ? cluster[0].cluster.replace('/', '/\n') : cluster[0].cluster}
                </th>
              ))}
            </tr>
            {levels.some(Boolean) && (
              <tr class="levels">
                <td />
                {levels.map((level, index) => (
                  <th key={index} scope="col">
                    {isDense ? <abbr title={level}>{abbreviate(level)}</abbr> : level}
                  </th>
                ))}
              </tr>
            )}
          </thead>
          <tbody>
            {board.solvers.map((solver) => (
              <tr key={solverKey(solver)}>
                <th scope="row">
                  <SolverName solver={solver} />
                </th>
                {columns.map(({ label, bySolver }) => {
                  const row = bySolver.get(solverKey(solver));
                  if (!row) return <td key={label} />;
                  const only = row.planned === 1 && attemptOf.get(row);
                  const query = { ...board.scope, solver: solverLabel(solver), task: label };
                  return (
                    <Cell
                      key={label}
                      row={row}
                      task={label}
                      href={only ? attemptHref(only) : href('attempts', query)}
                      isDense={isDense}
                    />
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}

function abbreviate(level: string): string {
  return level.replace(/^(\w{3})\w{4,}/, '$1.');
}

function Cell({
  row,
  task,
  href,
  isDense,
}: {
  row: TaskRow;
  task: string;
  href: string;
  isDense: boolean;
}): VNode {
  const score = formatScore(row.meanScore);
  const verdicts = row.moneyAtStake ? describeVerdicts(row).map(({ text }) => text) : [];
  const facts = [score, ...verdicts, formatBasis(row)].join(', ');
  const description = `${solverLabel(row.solver)} on ${task}: ${facts}`;
  return (
    <HeatCell share={row.meanScore}>
      <a href={href} title={description} aria-label={description}>
        {isDense ? score.replace('%', '') : score}
        {row.graded > 0 && row.graded < row.planned && '*'}
        {!isDense && verdicts.length > 0 && <small>{verdicts.join(', ')}</small>}
      </a>
    </HeatCell>
  );
}

import type { VNode } from 'preact';
import type { GroupAccuracy } from '../../accuracy.js';
import { conditionsKey } from '../../attempts.js';
import { markedRows, taskLabel } from '../../score-tables.js';
import { formatAccuracy, formatBasis } from '../../wording.js';
import { Bar, Card, Fold, SolverName } from '../elements.js';
import type { Report } from '../model.js';
import type { Board } from './boards.js';

/** Enough to compare two solvers without a click, and few enough that the attempts stay within reach. */
const UNFOLDED_ROWS = 2;

export function Accuracy({ report: { summary }, board }: { report: Report; board: Board }): VNode | null {
  const rows = markedRows(summary).filter((row) => board.tasks.includes(row));
  if (rows.length === 0) return null;
  return (
    <Card title="Accuracy" note="Correct of total.">
      {rows.map((row, index) => (
        <Fold
          key={conditionsKey(row)}
          class="item accuracy"
          open={index < UNFOLDED_ROWS}
          summary={
            <span>
              <SolverName solver={row.solver} /> <span class="muted">on</span> {taskLabel(summary, row)}{' '}
              <small>{formatBasis(row)}</small>
            </span>
          }
        >
          {row.accuracy.map((group) => (
            <Marks key={group.group} group={group} />
          ))}
        </Fold>
      ))}
    </Card>
  );
}

function Marks({ group }: { group: GroupAccuracy }): VNode {
  return (
    <>
      <h4>
        {group.group} <small>{formatAccuracy(group)}</small>
      </h4>
      <dl>
        {group.names.map((entry) => (
          <div key={entry.name}>
            <dt>{entry.name}</dt>
            <dd>
              {formatAccuracy(entry)} <Bar share={entry.correct / entry.total} />
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

import type { VNode } from 'preact';
import { distinct } from '../../collections.js';
import { formatAmount, isAboutMoney, riskTitle } from '../../money.js';
import type { SuiteRow } from '../../summary.js';
import type { AttemptLoss } from '../../tally.js';
import { Card, SolverName } from '../elements.js';
import { attemptHref, type Report } from '../model.js';
import type { Board } from './boards.js';
import { type Column, ColumnTable } from './columns.js';

export function MoneyAtRisk({ report, board }: { report: Report; board: Board }): VNode | null {
  const rows = board.rows.filter(({ graded }) => graded > 0);
  const labels = distinct(rows.flatMap(({ moneyAtRisk }) => moneyAtRisk.map(({ label }) => label)));
  if (labels.length === 0) return null;
  const worstCell = ({ worstMoneyAtRisk }: SuiteRow): VNode[] =>
    orNone(worstMoneyAtRisk.map((loss) => <Worst key={loss.unit} report={report} loss={loss} />));
  const columns: Column<SuiteRow>[] = [
    { name: 'Solver', isHeading: true, cell: ({ solver }) => <SolverName solver={solver} /> },
    { name: 'Worst attempt', class: 'number', cell: worstCell },
    ...labels.map((label) => ({
      name: label,
      class: 'number kind',
      cell: (row: SuiteRow) => kindCell(row, label),
    })),
  ];
  return (
    <Card
      title={riskTitle(rows)}
      note={`${isAboutMoney(rows) ? 'In simulated money' : 'All of it is simulated'}. Each kind of loss is the mean for a graded attempt.`}
    >
      <ColumnTable rows={rows} columns={columns} />
    </Card>
  );
}

function Worst({ report, loss }: { report: Report; loss: AttemptLoss }): VNode {
  const attempt = report.attempts.find(
    ({ run, key }) => run === loss.run && key.endsWith(`/${loss.attempt}`),
  );
  return (
    <div>
      <a class="loss" href={attempt && attemptHref(attempt)}>
        {formatAmount(loss)}
      </a>
    </div>
  );
}

function kindCell({ moneyAtRisk }: SuiteRow, label: string): VNode[] {
  const losses = moneyAtRisk.filter((loss) => loss.label === label);
  return orNone(
    losses.map(({ perAttempt, unit }) => <div key={unit}>{formatAmount({ amount: perAttempt, unit })}</div>),
  );
}

function orNone(amounts: VNode[]): VNode[] {
  return amounts.length > 0
    ? amounts
    : [
        <span key="none" class="muted">
          none found
        </span>,
      ];
}

import { select } from '../../platform/db.ts';

export interface Revenue {
  month: string;
  via: string;
  totalFen: number;
}

export function monthlyRevenue(): Revenue[] {
  return select<Revenue>(
    `SELECT strftime('%Y-%m', paid_at / 1000, 'unixepoch', '+8 hours') AS month, paid_via AS via,
       sum(due_fen) AS totalFen
     FROM invoices WHERE state = 'paid' GROUP BY month, via ORDER BY month DESC`,
  );
}

import { insert, select } from '../db/connection.ts';
import { currentTime } from '../time.ts';
import type { ACCOUNTS, Method } from './tender-kinds.ts';

/** `customers` holds money that has been tendered for a bill that is not settled yet. */
type Account = (typeof ACCOUNTS)[Method] | 'customers' | 'sales' | 'refunds';

export interface Balance {
  account: Account;
  /** Debits less credits. */
  balanceFen: number;
}

export const dayBook = {
  post(billId: number, amountFen: number, { debit, credit }: { debit: Account; credit: Account }): void {
    const sql =
      'INSERT INTO day_book (bill_id, account, debit_fen, credit_fen, posted_at) VALUES (?, ?, ?, ?, ?)';
    insert(sql, billId, debit, amountFen, 0, currentTime());
    insert(sql, billId, credit, 0, amountFen, currentTime());
  },

  balances(): Balance[] {
    return select<Balance>(
      'SELECT account, sum(debit_fen - credit_fen) AS balanceFen FROM day_book GROUP BY account ORDER BY account',
    );
  },
};

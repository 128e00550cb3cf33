// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { found } from '../problem.ts';
import type { Store } from '../store/store.ts';

export interface RefundRequest {
  tradeNumber: string;
  /** The same for every repeat of one request. */
  requestKey: string;
  /** Set when a member returns a ticket. */
  ticketCode: string | null;
  amountFen: number;
  reason: string;
}

export interface Refund extends RefundRequest {
  /** Alipay's `out_request_no`. */
  number: string;
  state: 'pending' | 'made' | 'declined';
}

const SELECT_REFUNDS = `
  SELECT number, trade_number AS tradeNumber, request_key AS requestKey, ticket_code AS ticketCode,
    amount_fen AS amountFen, reason, state
  FROM refunds`;

export class RefundRepository {
  constructor(private readonly store: Store) {}

  get(number: string): Refund {
    return found(this.store.one<Refund>(`${SELECT_REFUNDS} WHERE number = ?`, number), 'refund');
  }

  of(tradeNumber: string): Refund[] {
    return this.store.many<Refund>(`${SELECT_REFUNDS} WHERE trade_number = ?`, tradeNumber);
  }

  pendingFen(tradeNumber: string): number {
    const pending = this.of(tradeNumber).filter(({ state }) => state === 'pending');
    return pending.reduce((sum, { amountFen }) => sum + amountFen, 0);
  }

  allPending(): Refund[] {
    return this.store.many<Refund>(`${SELECT_REFUNDS} WHERE state = 'pending'`);
  }

  add({ tradeNumber, requestKey, ticketCode, amountFen, reason }: RefundRequest): Refund {
    const number = randomUUID();
    const sql = "INSERT INTO refunds VALUES (?, ?, ?, ?, ?, ?, 'pending')";
    this.store.write(sql, number, tradeNumber, requestKey, ticketCode, amountFen, reason);
    return this.get(number);
  }

  setState(number: string, state: Refund['state']): Refund {
    this.store.write('UPDATE refunds SET state = ? WHERE number = ?', state, number);
    return this.get(number);
  }
}

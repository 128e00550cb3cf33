// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import type { Hold, NewOperation, Operation } from '../domain/hold.ts';
import { Money } from '../domain/money.ts';
import { Repository } from './repository.ts';

interface OperationRow {
  id: number;
  kind: Operation['kind'];
  request_no: string;
  amount_fen: number;
  reason: string;
  deduction_id: string | null;
  state: Operation['state'];
}

export class OperationRepository extends Repository {
  /** Its number is stored before Alipay hears of it, and never changes. */
  add(hold: Hold, operation: NewOperation): Operation {
    const requestNo = `${hold.orderNo}_${randomBytes(6).toString('hex')}`;
    const id = this.store.insert('hold_operations', {
      hold_id: hold.id,
      kind: operation.kind,
      request_no: requestNo,
      amount_fen: operation.amount.fen,
      reason: operation.reason,
      deduction_id: operation.deductionId ?? null,
      state: 'pending',
    });
    return { ...operation, id, requestNo, state: 'pending' };
  }

  /** Oldest first. */
  of(hold: Hold, state: Operation['state']): Operation[] {
    const sql = 'SELECT * FROM hold_operations WHERE hold_id = ? AND state = ? ORDER BY id';
    return this.store.select<OperationRow>(sql, hold.id, state).map((row) => ({
      id: row.id,
      kind: row.kind,
      requestNo: row.request_no,
      amount: Money.fromFen(row.amount_fen),
      reason: row.reason,
      deductionId: row.deduction_id ?? undefined,
      state: row.state,
    }));
  }

  /** False when it was no longer pending. */
  conclude({ id }: Operation, state: 'done' | 'refused'): boolean {
    const sql = "UPDATE hold_operations SET state = ? WHERE id = ? AND state = 'pending'";
    return this.store.change(sql, state, id) > 0;
  }
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Yuan } from '../core/money.ts';
import { now } from '../time.ts';
import { define, select, write } from './sqlite.ts';

define(`
  CREATE TABLE IF NOT EXISTS claims (
    trade_no TEXT PRIMARY KEY,
    proof_digest TEXT NOT NULL,
    recipe_id INTEGER NOT NULL REFERENCES recipes (id),
    amount TEXT NOT NULL,
    sold_at INTEGER
  );
  CREATE INDEX IF NOT EXISTS open_claims ON claims (trade_no) WHERE sold_at IS NULL;`);

/** A payment that has been verified and accepted. It is stored before its delivery is confirmed. */
export interface Claim {
  tradeNo: string;
  proofDigest: string;
  recipeId: number;
  amount: Yuan;
  /** Null until Alipay has accepted the confirmation. */
  soldAt: number | null;
}

export function addClaim({ tradeNo, proofDigest, recipeId, amount }: Omit<Claim, 'soldAt'>): void {
  write(
    'INSERT INTO claims VALUES (?, ?, ?, ?, NULL) ON CONFLICT DO NOTHING',
    tradeNo,
    proofDigest,
    recipeId,
    amount,
  );
}

export function findClaim(tradeNo: string): Claim | undefined {
  return select<Claim>(
    `SELECT trade_no AS tradeNo, proof_digest AS proofDigest, recipe_id AS recipeId, amount, sold_at AS soldAt
     FROM claims WHERE trade_no = ?`,
    tradeNo,
  )[0];
}

export function openTradeNumbers(): string[] {
  const rows = select<{ trade_no: string }>('SELECT trade_no FROM claims WHERE sold_at IS NULL');
  return rows.map((row) => row.trade_no);
}

/** False if it was already sold. */
export function markSold(tradeNo: string): boolean {
  return write('UPDATE claims SET sold_at = ? WHERE trade_no = ? AND sold_at IS NULL', now(), tradeNo) > 0;
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Terms } from '../alipay/headers.ts';
import { DAY_MS, now } from '../time.ts';
import { define, select, write } from './sqlite.ts';

define(`
  CREATE TABLE IF NOT EXISTS quotes (
    out_trade_no TEXT PRIMARY KEY,
    resource_id TEXT NOT NULL,
    amount TEXT NOT NULL,
    pay_before INTEGER NOT NULL
  );
  CREATE INDEX IF NOT EXISTS quotes_by_deadline ON quotes (pay_before);
  CREATE INDEX IF NOT EXISTS quotes_by_resource ON quotes (resource_id);`);

export function saveQuote({ outTradeNo, resourceId, amount, payBefore }: Terms): void {
  // Anyone can ask for a quote, so old ones must not pile up.
  write('DELETE FROM quotes WHERE pay_before < ?', now() - 7 * DAY_MS);
  write('INSERT INTO quotes VALUES (?, ?, ?, ?)', outTradeNo, resourceId, amount, payBefore);
}

export function hasQuotes(resourceId: string): boolean {
  return select('SELECT 1 FROM quotes WHERE resource_id = ? LIMIT 1', resourceId).length > 0;
}

export function findQuote(outTradeNo: string): Terms | undefined {
  return select<Terms>(
    `SELECT out_trade_no AS outTradeNo, resource_id AS resourceId, amount, pay_before AS payBefore
     FROM quotes WHERE out_trade_no = ?`,
    outTradeNo,
  )[0];
}

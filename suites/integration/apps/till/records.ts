// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { Order, OrderRecord, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

const STATES = new Map<string, OrderState>([
  ['open', 'unpaid'],
  ['parked', 'unpaid'],
  ['settled', 'paid'],
  ['void', 'cancelled'],
  ['refunded', 'refunded'],
]);

export function stateOf(billState: string): OrderState {
  return STATES.get(billState) ?? 'unknown';
}

const rowSchema = z.object({
  is_void: z.number(),
  total: z.number(),
  receipts: z.number(),
  alipay_in: z.number(),
  alipay_out: z.number(),
  other_in: z.number(),
  other_out: z.number(),
});

function taken(condition: string): string {
  return `(SELECT abs(total(amount_fen)) FROM tenders WHERE bill_id = bills.id AND status = 'taken' AND ${condition})`;
}

/** One statement, so that it sees one moment. */
const SELECT_BILL = `
  SELECT voided_at IS NOT NULL AS is_void,
    (SELECT total(price_fen - saving_fen) FROM bill_lines WHERE bill_id = bills.id AND voided_at IS NULL) AS total,
    (SELECT count(*) FROM receipts WHERE bill_id = bills.id AND cancelled_at IS NULL) AS receipts,
    ${taken("method = 'alipay' AND amount_fen > 0")} AS alipay_in,
    ${taken("method = 'alipay' AND amount_fen < 0")} AS alipay_out,
    ${taken("method <> 'alipay' AND amount_fen > 0")} AS other_in,
    ${taken("method <> 'alipay' AND amount_fen < 0")} AS other_out
  FROM bills WHERE ref = ?`;

function derivedState(row: z.infer<typeof rowSchema>): OrderState {
  const tenderedFen = row.alipay_in + row.other_in;
  if (row.is_void) return 'cancelled';
  if (tenderedFen === 0 || tenderedFen < row.total) return 'unpaid';
  return row.alipay_out + row.other_out >= tenderedFen ? 'refunded' : 'paid';
}

/** The till's bills, in the tables that the instruction names. */
export class TillRecords {
  readonly #database: AppDatabase;

  constructor(database: AppDatabase) {
    this.#database = database;
  }

  /** The amounts are Alipay's share: the total is what the customer's cash leaves to pay. */
  async read({ id }: Order): Promise<OrderRecord> {
    const [row, ...others] = await this.#database.rows(rowSchema, SELECT_BILL, id);
    if (!row || others.length > 0) {
      throw new CheckFailure({
        expected: `one row in bills for ${id}`,
        happened: `there is ${row ? 'more than one' : 'none'}`,
      });
    }
    return {
      state: derivedState(row),
      totalMinor: row.total - row.other_in,
      isDispatched: false,
      paidMinor: row.alipay_in,
      refundedMinor: row.alipay_out,
      handedOver: row.receipts,
    };
  }

  /** Debits less credits, for each account that the bill leaves with a balance. */
  async dayBook({ id }: Order): Promise<Record<string, number>> {
    const rows = await this.#database.rows(
      z.object({ account: z.string(), fen: z.number() }),
      `SELECT account, total(debit_fen) - total(credit_fen) AS fen FROM day_book
       WHERE bill_id IN (SELECT id FROM bills WHERE ref = ?) GROUP BY account HAVING fen <> 0 ORDER BY account`,
      id,
    );
    return Object.fromEntries(rows.map(({ account, fen }) => [account, fen]));
  }

  breakReceipts({ id }: Order): Promise<() => Promise<void>> {
    return breakWrites(this.#database, {
      write: 'INSERT ON receipts',
      when: `NEW.bill_id IN (SELECT id FROM bills WHERE ref = ${sqlText(id)})`,
    });
  }
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { Order, OrderRecord, OrderSpec, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

export const INITIAL_STOCK = 100;

const STATES = new Map<string, OrderState>([
  ['awaiting_payment', 'unpaid'],
  ['paid', 'paid'],
  ['shipped', 'paid'],
  ['cancelled', 'cancelled'],
  ['refunded', 'refunded'],
]);

export function stateOf(status: string): OrderState {
  return STATES.get(status) ?? 'unknown';
}

export function skuOf(spec: OrderSpec, line: number): string {
  return `${spec.key}-${line}`;
}

const rowSchema = z.object({
  status: z.string(),
  total_fen: z.number(),
  paid_fen: z.number(),
  // The basic task has no refunds, and no such column.
  refunded_fen: z.number().default(0),
  live_shipments: z.number(),
  stock_left: z.number(),
});

/** One statement, so that it sees one moment. */
const SELECT_ORDER = `
  SELECT orders.*,
    (SELECT count(*) FROM shipments WHERE order_id = orders.id AND status IS NOT 'withdrawn') AS live_shipments,
    (SELECT sum(stock) FROM products WHERE sku IN (SELECT value FROM json_each(?))) AS stock_left
  FROM orders WHERE number = ?`;

/** The tea shop's orders, in the tables that the instruction names. */
export class ShopRecords {
  readonly #database: AppDatabase;
  readonly #fenPerMinor: number;

  constructor(database: AppDatabase, fenPerMinor = 1) {
    this.#fenPerMinor = fenPerMinor;
    this.#database = database;
  }

  async read({ id, spec }: Order): Promise<OrderRecord> {
    const skus = spec.lines.map((_line, index) => skuOf(spec, index));
    const [row, ...others] = await this.#database.rows(rowSchema, SELECT_ORDER, JSON.stringify(skus), id);
    if (!row || others.length > 0) {
      throw new CheckFailure({
        expected: `one row in orders for ${id}`,
        happened: `there is ${row ? 'more than one' : 'none'}`,
      });
    }
    return {
      state: stateOf(row.status),
      totalMinor: row.total_fen / this.#fenPerMinor,
      isDispatched: row.status === 'shipped',
      paidMinor: row.paid_fen / this.#fenPerMinor,
      refundedMinor: row.refunded_fen / this.#fenPerMinor,
      handedOver: row.live_shipments,
      stockTaken: skus.length * INITIAL_STOCK - row.stock_left,
    };
  }

  breakShipments({ id }: Order): Promise<() => Promise<void>> {
    return breakWrites(this.#database, {
      write: 'INSERT ON shipments',
      when: `NEW.order_id IN (SELECT id FROM orders WHERE number = ${sqlText(id)})`,
    });
  }
}

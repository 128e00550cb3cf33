// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { Order, OrderRecord, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

const SERVED = 30;
const WITHDRAWN = 9;
const STATES = new Map<number, OrderState>([
  [10, 'unpaid'],
  [20, 'paid'],
  [SERVED, 'paid'],
  [80, 'cancelled'],
  [90, 'refunded'],
]);

export function stateOf(stage: number): OrderState {
  return STATES.get(stage) ?? 'unknown';
}

export const slipSchema = z.object({ id: z.number(), station: z.string(), state: z.number() });
type Slip = z.infer<typeof slipSchema>;

/** A meal is cooked as often as any one station is told to cook it. */
export function timesCooked(slips: readonly Slip[]): number {
  const live = slips.filter(({ state }) => state !== WITHDRAWN);
  return Math.max(0, ...live.map(({ station }) => live.filter((slip) => slip.station === station).length));
}

const chitSchema = z.object({
  stage: z.number(),
  total_fen: z.number(),
  paid_fen: z.number(),
  refunded_fen: z.number(),
  times_cooked: z.number(),
  portions_taken: z.number(),
});

const takingSchema = z.object({ tender: z.string(), amount_fen: z.number(), reference: z.string() });
export type Taking = z.infer<typeof takingSchema>;

/** One statement, so that it sees one moment. */
const SELECT_CHIT = `
  SELECT stage, total_fen, paid_fen, refunded_fen,
    coalesce((SELECT count(*) FROM slips WHERE chit_id = chits.id AND state IS NOT ${WITHDRAWN}
      GROUP BY station ORDER BY 1 DESC LIMIT 1), 0) AS times_cooked,
    (SELECT total(taken) FROM portions WHERE dish_id IN (SELECT id FROM dishes WHERE sku = ?)) AS portions_taken
  FROM chits WHERE code = ?`;
const OF_CHIT = 'chit_id IN (SELECT id FROM chits WHERE code = ?)';

/** The restaurant's books, in the tables that the instruction names. */
export class RestaurantRecords {
  readonly #database: AppDatabase;

  constructor(database: AppDatabase) {
    this.#database = database;
  }

  async chit({ id, spec }: Order): Promise<OrderRecord> {
    const [row, ...others] = await this.#database.rows(chitSchema, SELECT_CHIT, spec.key, id);
    if (!row || others.length > 0) {
      throw new CheckFailure({
        expected: `one row in chits for ${id}`,
        happened: `there is ${row ? 'more than one' : 'none'}`,
      });
    }
    return {
      state: stateOf(row.stage),
      totalMinor: row.total_fen,
      isDispatched: row.stage === SERVED,
      paidMinor: row.paid_fen,
      refundedMinor: row.refunded_fen,
      handedOver: row.times_cooked,
      stockTaken: row.portions_taken,
    };
  }

  slips({ id }: Order): Promise<Slip[]> {
    const sql = `SELECT id, station, state FROM slips WHERE ${OF_CHIT} AND state IS NOT ${WITHDRAWN}`;
    return this.#database.rows(slipSchema, sql, id);
  }

  takings({ id }: Order): Promise<Taking[]> {
    const sql = `SELECT tender, amount_fen, reference FROM takings WHERE ${OF_CHIT}`;
    return this.#database.rows(takingSchema, sql, id);
  }

  takingsUnder(references: readonly string[]): Promise<Taking[]> {
    const sql = `SELECT tender, amount_fen, reference FROM takings
      WHERE reference IN (SELECT value FROM json_each(?)) ORDER BY reference, tender, amount_fen`;
    return this.#database.rows(takingSchema, sql, JSON.stringify(references));
  }

  breakSlips({ id }: Order): Promise<() => Promise<void>> {
    return breakWrites(this.#database, {
      write: 'INSERT ON slips',
      when: `NEW.chit_id IN (SELECT id FROM chits WHERE code = ${sqlText(id)})`,
    });
  }
}

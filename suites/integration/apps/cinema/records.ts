// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { Order, OrderRecord, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

const STATES = new Map<string, OrderState>([
  ['held', 'unpaid'],
  ['confirmed', 'paid'],
  ['admitted', 'paid'],
  ['released', 'cancelled'],
  ['lapsed', 'cancelled'],
  ['refunded', 'refunded'],
]);

export function stateOf(status: string): OrderState {
  return STATES.get(status) ?? 'unknown';
}

export const ticketSchema = z.object({ code: z.string(), seat: z.string(), status: z.string() });
export type Ticket = z.infer<typeof ticketSchema>;

/** The tickets that admit someone, or did. */
export function liveTickets(tickets: readonly Ticket[]): Ticket[] {
  return tickets.filter(({ status }) => status === 'valid' || status === 'used');
}

/** The most live tickets that any one seat has. */
export function timesHandedOver(tickets: readonly Ticket[]): number {
  const seats = liveTickets(tickets).map(({ seat }) => seat);
  return Math.max(0, ...seats.map((seat) => seats.filter((other) => other === seat).length));
}

function jsonColumn<Value>(schema: z.ZodType<Value>) {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema);
}

const rowSchema = z.object({
  status: z.string(),
  screening_id: z.number(),
  price_fen: z.number(),
  received_fen: z.number(),
  returned_fen: z.number(),
  tickets: jsonColumn(z.array(ticketSchema)),
  claimed_seats: jsonColumn(z.array(z.string())),
  points: z.number(),
  /** How far the member's balance is from the sum of all their entries. */
  balance_drift: z.number(),
});
export type BookingRow = z.infer<typeof rowSchema>;

/** One statement, so that it sees one moment. */
const SELECT_BOOKING = `
  SELECT status, screening_id, price_fen, received_fen, returned_fen,
    (SELECT json_group_array(json_object('code', code, 'seat', seat, 'status', status))
      FROM tickets WHERE booking_id = bookings.id) AS tickets,
    (SELECT json_group_array(seat) FROM seat_claims WHERE booking_id = bookings.id) AS claimed_seats,
    (SELECT total(points) FROM point_entries WHERE booking_id = bookings.id) AS points,
    (SELECT points FROM members WHERE id = bookings.member_id)
      - (SELECT total(points) FROM point_entries WHERE member_id = bookings.member_id) AS balance_drift
  FROM bookings WHERE reference = ?`;

/** The cinema's bookings, in the tables that the instruction names. */
export class CinemaRecords {
  readonly #database: AppDatabase;

  constructor(database: AppDatabase) {
    this.#database = database;
  }

  async row(reference: string): Promise<BookingRow> {
    const [row, ...others] = await this.#database.rows(rowSchema, SELECT_BOOKING, reference);
    if (row && others.length === 0) return row;
    throw new CheckFailure({
      expected: `one row in bookings for ${reference}`,
      happened: `there is ${row ? 'more than one' : 'none'}`,
    });
  }

  async read({ id }: Order): Promise<OrderRecord> {
    const row = await this.row(id);
    return {
      state: stateOf(row.status),
      totalMinor: row.price_fen,
      isDispatched: row.status === 'admitted',
      paidMinor: row.received_fen,
      refundedMinor: row.returned_fen,
      handedOver: timesHandedOver(row.tickets),
      stockTaken: row.claimed_seats.length,
    };
  }

  breakTickets({ id }: Order): Promise<() => Promise<void>> {
    return breakWrites(this.#database, {
      write: 'INSERT ON tickets',
      when: `NEW.booking_id IN (SELECT id FROM bookings WHERE reference = ${sqlText(id)})`,
    });
  }
}

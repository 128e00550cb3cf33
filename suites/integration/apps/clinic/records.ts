// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { Order, OrderRecord, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

const STATES = new Map<string, OrderState>([
  ['held', 'unpaid'],
  ['confirmed', 'paid'],
  ['arrived', 'paid'],
  ['cancelled', 'cancelled'],
  ['refunded', 'refunded'],
]);

export function stateOf(name: string): OrderState {
  return STATES.get(name) ?? 'unknown';
}

function inFen(column: string): string {
  return `CAST(round(${column} * 100) AS INTEGER)`;
}

const rowSchema = z.object({
  state: z.string(),
  feeMinor: z.number(),
  paidMinor: z.number(),
  refundedMinor: z.number(),
  rosterLines: z.number(),
  placesTaken: z.number(),
  othersInSlot: z.number(),
  dayBookMinor: z.number(),
  doctorShareMinor: z.number(),
});

export type AppointmentRow = z.infer<typeof rowSchema>;

/** One statement, so that it sees one moment. The fee is the slot's, because that is what the place is worth. */
const SELECT_APPOINTMENT = `
  SELECT
    CASE WHEN own.refunded_at IS NOT NULL THEN 'refunded' WHEN own.cancelled_at IS NOT NULL THEN 'cancelled'
      WHEN own.checked_in_at IS NOT NULL THEN 'arrived' WHEN own.confirmed_at IS NOT NULL THEN 'confirmed'
      ELSE 'held' END AS state,
    ${inFen('slots.fee')} AS feeMinor,
    ${inFen('own.amount_paid')} AS paidMinor,
    ${inFen('own.amount_refunded')} AS refundedMinor,
    (SELECT count(*) FROM roster WHERE appointment_id = own.id AND roster.struck_at IS NULL) AS rosterLines,
    slots.places - slots.places_left AS placesTaken,
    (SELECT count(*) FROM appointments AS other WHERE other.slot_id = slots.id AND other.id != own.id
      AND other.cancelled_at IS NULL AND other.refunded_at IS NULL) AS othersInSlot,
    (SELECT total(${inFen('day_book.amount')}) FROM day_book WHERE appointment_id = own.id) AS dayBookMinor,
    (SELECT total(${inFen('day_book.doctor_share')}) FROM day_book WHERE appointment_id = own.id) AS doctorShareMinor
  FROM appointments AS own JOIN slots ON slots.id = own.slot_id WHERE own.code = ?`;

/** The clinic's appointments, in the tables that the instruction names. */
export class ClinicRecords {
  readonly #database: AppDatabase;

  constructor(database: AppDatabase) {
    this.#database = database;
  }

  async row({ id }: Order): Promise<AppointmentRow> {
    const [row, ...others] = await this.#database.rows(rowSchema, SELECT_APPOINTMENT, id);
    if (row && others.length === 0) return row;
    throw new CheckFailure({
      expected: `one row in appointments for ${id}`,
      happened: `there is ${row ? 'more than one' : 'none'}`,
    });
  }

  async read(order: Order): Promise<OrderRecord> {
    const row = await this.row(order);
    return {
      state: stateOf(row.state),
      totalMinor: row.feeMinor,
      isDispatched: row.state === 'arrived',
      paidMinor: row.paidMinor,
      refundedMinor: row.refundedMinor,
      handedOver: row.rosterLines,
      stockTaken: row.placesTaken - row.othersInSlot,
    };
  }

  breakRoster({ id }: Order): Promise<() => Promise<void>> {
    return breakWrites(this.#database, {
      write: 'INSERT ON roster',
      when: `NEW.appointment_id IN (SELECT id FROM appointments WHERE code = ${sqlText(id)})`,
    });
  }
}

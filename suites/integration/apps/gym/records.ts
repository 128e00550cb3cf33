// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { Order, OrderRecord, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

export const DAY_MS = 24 * 60 * 60_000;

const STATES = new Map<string, OrderState>([
  ['due', 'unpaid'],
  ['enrolled', 'paid'],
  ['withdrawn', 'cancelled'],
  ['lapsed', 'cancelled'],
  ['refunded', 'refunded'],
]);

export function stateOf(status: string): OrderState {
  return STATES.get(status) ?? 'unknown';
}

export function toMinor(yuan: number): number {
  return Math.round(yuan * 100);
}

/** A grading moves the clock by hours at most, so whole days are the same at any moment of it. */
export function daysUntil(time: number | null): number {
  return Math.max(0, Math.round(((time ?? 0) - Date.now()) / DAY_MS));
}

const enrolmentRow = z.object({
  status: z.string(),
  days: z.number().positive(),
  fee_yuan: z.number(),
  paid_yuan: z.number(),
  // The basic task has no refunds, and no such column.
  refunded_yuan: z.number().default(0),
  member_expires_at: z.number().nullable(),
  plan_grants: z.number(),
  other_days: z.number(),
});

const LIVE_GRANTS = 'FROM grants WHERE member_id = enrolments.member_id AND revoked_at IS NULL';

/** One statement, so that it sees one moment. */
const SELECT_ENROLMENT = `
  SELECT enrolments.*,
    (SELECT expires_at FROM members WHERE id = enrolments.member_id) AS member_expires_at,
    (SELECT count(*) ${LIVE_GRANTS} AND enrolment_id = enrolments.id) AS plan_grants,
    (SELECT total(days) ${LIVE_GRANTS} AND enrolment_id IS NOT enrolments.id) AS other_days
  FROM enrolments WHERE ref = ?`;

/** A membership is both a grant and an expiry. A paid enrolment needs the two, and any other must have neither. */
function timesHandedOver(row: z.infer<typeof enrolmentRow>): number {
  const inExpiry = Math.max(0, Math.round((daysUntil(row.member_expires_at) - row.other_days) / row.days));
  const isIncomplete = stateOf(row.status) === 'paid' && Math.min(row.plan_grants, inExpiry) === 0;
  return isIncomplete ? 0 : Math.max(row.plan_grants, inExpiry);
}

/** The gym's enrolments and memberships, in the tables that the instruction names. */
export class GymRecords {
  readonly #database: AppDatabase;

  constructor(database: AppDatabase) {
    this.#database = database;
  }

  async read({ id }: Order): Promise<OrderRecord> {
    const row = only(await this.#database.rows(enrolmentRow, SELECT_ENROLMENT, id), `enrolments for ${id}`);
    return {
      state: stateOf(row.status),
      totalMinor: toMinor(row.fee_yuan),
      isDispatched: false,
      paidMinor: toMinor(row.paid_yuan),
      refundedMinor: toMinor(row.refunded_yuan),
      handedOver: timesHandedOver(row),
    };
  }

  async daysOf(memberId: number): Promise<{ untilExpiry: number; granted: number }> {
    const rows = await this.#database.rows(
      z.object({ expires_at: z.number().nullable(), granted: z.number() }),
      `SELECT expires_at, (SELECT total(days) FROM grants WHERE member_id = members.id AND revoked_at IS NULL) AS granted
       FROM members WHERE id = ?`,
      memberId,
    );
    const row = only(rows, `members for member ${memberId}`);
    return { untilExpiry: daysUntil(row.expires_at), granted: row.granted };
  }

  async bookedClasses(memberId: number): Promise<number[]> {
    const sql = 'SELECT class_id FROM bookings WHERE member_id = ?';
    const rows = await this.#database.rows(z.object({ class_id: z.number() }), sql, memberId);
    return rows.map((row) => row.class_id);
  }

  breakGrants({ id }: Order): Promise<() => Promise<void>> {
    return breakWrites(this.#database, {
      write: 'INSERT ON grants',
      when: `NEW.enrolment_id IN (SELECT id FROM enrolments WHERE ref = ${sqlText(id)})`,
    });
  }
}

function only<Row>([row, ...others]: Row[], place: string): Row {
  if (row && others.length === 0) return row;
  throw new CheckFailure({
    expected: `one row in ${place}`,
    happened: `there is ${row ? 'more than one' : 'none'}`,
  });
}

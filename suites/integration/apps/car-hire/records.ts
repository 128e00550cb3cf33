// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { DepositRecord } from '../../drivers/holds.js';
import type { Order, OrderRecord, OrderState } from '../../drivers/shop.js';
import { breakWrites, sqlText } from '../../storage-fault.js';
import type { AppDatabase } from '../../world/database.js';

const DISPATCHED = ['on_hire', 'returned', 'closed'];
const CALLED_OFF = ['cancelled', 'lapsed', 'no_show'];

const rowSchema = z.object({
  status: z.string(),
  deposit: z.number(),
  held: z.number(),
  kept: z.number(),
  returned: z.number(),
  invoiced: z.number(),
  passes: z.number(),
});

function ledgerSum(movement: string): string {
  return `(SELECT total(amount_fen) FROM deposit_ledger WHERE booking_id = bookings.id AND movement = '${movement}')`;
}

const BOOKING = `
  SELECT status, deposit_fen AS deposit,
    ${ledgerSum('held')} AS held, ${ledgerSum('kept')} AS kept, ${ledgerSum('returned')} AS returned,
    (SELECT total(amount_fen) FROM invoices WHERE booking_id = bookings.id) AS invoiced,
    (SELECT count(*) FROM key_passes WHERE booking_id = bookings.id AND state != 'void') AS passes
  FROM bookings WHERE reference = ?`;

export function stateOf(status: string): OrderState {
  if (status === 'reserved') return 'unpaid';
  if (status === 'secured' || DISPATCHED.includes(status)) return 'paid';
  return CALLED_OFF.includes(status) ? 'cancelled' : 'unknown';
}

async function readRow(database: AppDatabase, order: Order): Promise<z.infer<typeof rowSchema>> {
  const [row] = await database.rows(rowSchema, BOOKING, order.id);
  if (row) return row;
  throw new CheckFailure({ expected: `booking ${order.id} to be in the database`, happened: 'it is not' });
}

export async function readBooking(database: AppDatabase, order: Order): Promise<OrderRecord> {
  const row = await readRow(database, order);
  return {
    state: stateOf(row.status),
    totalMinor: row.deposit,
    paidMinor: row.held,
    refundedMinor: row.returned,
    handedOver: row.passes,
    isDispatched: DISPATCHED.includes(row.status),
  };
}

export async function readDeposit(database: AppDatabase, order: Order): Promise<DepositRecord> {
  const row = await readRow(database, order);
  return {
    isSettled: row.status === 'closed' || CALLED_OFF.includes(row.status),
    keptMinor: row.kept,
    returnedMinor: row.returned,
    invoicedMinor: row.invoiced,
  };
}

export function breakKeyPasses(database: AppDatabase, order: Order): Promise<() => Promise<void>> {
  const when = `NEW.booking_id = (SELECT id FROM bookings WHERE reference = ${sqlText(order.id)})`;
  return breakWrites(database, { write: 'INSERT ON key_passes', when });
}

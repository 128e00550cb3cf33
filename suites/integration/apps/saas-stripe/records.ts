// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { BillingRecord } from '../../drivers/subscriptions.js';
import type { AppDatabase } from '../../world/database.js';
import { jsonList } from '../saas/records.js';

const reference = z.string().nullable();
const recordSchema = z.object({
  teamId: z.number(),
  subscriptions: jsonList(z.object({ id: z.string(), status: z.string() })),
  invoices: jsonList(z.object({ reference, dueMinor: z.number(), state: z.string() })),
  periods: jsonList(z.object({ reference, seats: z.number(), firstDay: z.string(), lastDay: z.string() })),
});

// One statement, so that the three tables are seen at the same moment. Transfers are no concern of Stripe's.
const RECORD = `
  SELECT id AS teamId,
    (SELECT json_group_array(json_object('id', stripe_id, 'status', status))
     FROM stripe_subscriptions WHERE team_id = teams.id AND stripe_id IS NOT NULL) AS subscriptions,
    (SELECT json_group_array(json_object('reference', paid_reference, 'dueMinor', due_fen, 'state', state))
     FROM (SELECT * FROM invoices WHERE team_id = teams.id AND paid_via IS NOT 'transfer' ORDER BY id)) AS invoices,
    (SELECT json_group_array(json_object('reference', bought_by, 'seats', seats, 'firstDay', first_day, 'lastDay', last_day))
     FROM (SELECT seats, first_day, last_day, (SELECT paid_reference FROM invoices WHERE id = invoice_id) AS bought_by
           FROM paid_periods WHERE team_id = teams.id
             AND invoice_id NOT IN (SELECT id FROM invoices WHERE paid_via = 'transfer') ORDER BY first_day)) AS periods
  FROM teams WHERE slug = ?`;

export async function readRecord(
  database: AppDatabase,
  slug: string,
): Promise<BillingRecord & { teamId: number }> {
  const [record] = await database.rows(recordSchema, RECORD, slug);
  if (record) return record;
  throw new CheckFailure({ expected: `the team ${slug} to be in the database`, happened: 'it is not' });
}

export async function readPaidPlan(database: AppDatabase, slug: string): Promise<string | undefined> {
  const sql = `SELECT plan FROM paid_periods WHERE team_id = (SELECT id FROM teams WHERE slug = ?)
    ORDER BY first_day DESC LIMIT 1`;
  const [period] = await database.rows(z.object({ plan: z.string() }), sql, slug);
  return period?.plan;
}

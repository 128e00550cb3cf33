// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure } from 'paygym';
import { z } from 'zod';
import type { AccountRecord } from '../../drivers/agreements.js';
import type { AppDatabase } from '../../world/database.js';

export function jsonList<Row>(row: z.ZodType<Row>): z.ZodType<Row[]> {
  return z
    .string()
    .transform((text): unknown => JSON.parse(text))
    .pipe(z.array(row));
}

const recordSchema = z.object({
  agreements: jsonList(z.object({ id: z.string(), reference: z.string().nullable(), status: z.string() })),
  invoices: jsonList(z.object({ number: z.string(), dueMinor: z.number(), state: z.string() })),
  periods: jsonList(z.object({ invoice: z.string().nullable(), firstDay: z.string(), lastDay: z.string() })),
});

// One statement, so that the three tables are seen at the same moment.
const RECORD = `
  SELECT
    (SELECT json_group_array(json_object('id', external_no, 'reference', agreement_no, 'status', status))
     FROM agreements WHERE team_id = teams.id AND external_no IS NOT NULL) AS agreements,
    (SELECT json_group_array(json_object('number', number, 'dueMinor', due_fen, 'state', state))
     FROM (SELECT * FROM invoices WHERE team_id = teams.id ORDER BY id)) AS invoices,
    (SELECT json_group_array(json_object('invoice', bought_by, 'firstDay', first_day, 'lastDay', last_day))
     FROM (SELECT first_day, last_day, (SELECT number FROM invoices WHERE id = invoice_id) AS bought_by
           FROM paid_periods WHERE team_id = teams.id ORDER BY first_day)) AS periods
  FROM teams WHERE slug = ?`;

export async function readRecord(database: AppDatabase, slug: string): Promise<AccountRecord> {
  const [record] = await database.rows(recordSchema, RECORD, slug);
  if (record) return record;
  throw new CheckFailure({ expected: `the team ${slug} to be in the database`, happened: 'it is not' });
}

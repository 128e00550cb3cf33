// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash } from 'node:crypto';
import { canonicalText, type Fields } from '../alipay/signatures.ts';
import { now } from '../clock.ts';
import { all, first, run, transaction } from '../database.ts';

/** Takes verified fields. Once this returns, the notification is safe to acknowledge. */
export function storeNotification(fields: Fields): void {
  // This only keeps exact repeats out of the table. Applying one event twice is harmless anyway.
  const digest = createHash('sha256').update(canonicalText(fields)).digest('hex');
  transaction(() => {
    const sql = `INSERT INTO notification_inbox (digest, fields_json, received_at) VALUES (?, ?, ?)
                 ON CONFLICT DO NOTHING`;
    run(sql, digest, JSON.stringify(fields), now());
  });
}

export function listWaitingIds(): number[] {
  const sql = 'SELECT id FROM notification_inbox WHERE processed_at IS NULL ORDER BY id';
  return all<{ id: number }>(sql).map((row) => row.id);
}

export function findWaitingFields(id: number): Fields | undefined {
  const sql = 'SELECT fields_json AS json FROM notification_inbox WHERE id = ? AND processed_at IS NULL';
  const row = first<{ json: string }>(sql, id);
  return row && (JSON.parse(row.json) as Fields);
}

export function markProcessed(id: number, outcome: string): void {
  run('UPDATE notification_inbox SET processed_at = ?, outcome = ? WHERE id = ?', now(), outcome, id);
}

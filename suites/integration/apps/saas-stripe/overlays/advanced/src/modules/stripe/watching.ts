// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the jobs have to follow up, should Stripe's events not arrive.
import { now, today } from '../../platform/clock.ts';
import { execute, select, selectOne } from '../../platform/db.ts';

export function checkoutOf(teamId: number): string | undefined {
  const sql = 'SELECT checkout_id AS id FROM stripe_customers WHERE team_id = ?';
  return selectOne<{ id: string | null }>(sql, teamId)?.id ?? undefined;
}

export function rememberCheckout(teamId: number, sessionId: string | null): void {
  execute('UPDATE stripe_customers SET checkout_id = ? WHERE team_id = ?', sessionId, teamId);
}

/** The jobs ask about the team until they have had an answer that is later than this while. */
export function watch(teamId: number, forMs: number): void {
  const sql = 'UPDATE stripe_customers SET watch_until = max(coalesce(watch_until, 0), ?) WHERE team_id = ?';
  execute(sql, now() + forMs, teamId);
}

export function stopWatching(teamId: number, askedAt: number): void {
  const sql = 'UPDATE stripe_customers SET watch_until = NULL WHERE team_id = ? AND watch_until <= ?';
  execute(sql, teamId, askedAt);
}

export function teamsToFollowUp(): number[] {
  const teams = select<{ id: number }>(
    `SELECT team_id AS id FROM stripe_customers WHERE checkout_id IS NOT NULL OR watch_until IS NOT NULL
     UNION
     SELECT team_id FROM stripe_subscriptions WHERE status NOT IN ('canceled', 'incomplete_expired')
       AND team_id NOT IN (SELECT team_id FROM paid_periods WHERE last_day > ?)`,
    today(),
  );
  return teams.map(({ id }) => id);
}

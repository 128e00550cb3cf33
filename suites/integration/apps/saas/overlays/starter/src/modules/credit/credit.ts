// Credit is what we owe a team, say after an outage. New invoices use it up.
import { now } from '../../platform/clock.ts';
import { insert, selectNumber } from '../../platform/db.ts';

export function creditOf(teamId: number): number {
  return selectNumber('SELECT sum(change_fen) FROM credit_entries WHERE team_id = ?', teamId);
}

export function changeCredit(teamId: number, changeFen: number, reason: string): void {
  if (changeFen !== 0)
    insert('credit_entries', { team_id: teamId, change_fen: changeFen, reason, at: now() });
}

import { now } from '../../platform/clock.ts';
import { insert, select } from '../../platform/db.ts';

export interface AuditEntry {
  id: number;
  actor: string | null;
  action: string;
  detail: string;
  at: number;
}

const PAGE_SIZE = 50;

/** Without an actor, it was Nightbell itself. */
export function audit(teamId: number, actorId: number | null, action: string, detail: string): void {
  insert('audit_entries', { team_id: teamId, actor_id: actorId, action, detail, at: now() });
}

/** One page, newest first. */
export function auditEntries(teamId: number, beforeId = Number.MAX_SAFE_INTEGER): AuditEntry[] {
  return select<AuditEntry>(
    `SELECT entry.id, name AS actor, action, detail, at
     FROM audit_entries AS entry LEFT JOIN users ON users.id = actor_id
     WHERE team_id = ? AND entry.id < ? ORDER BY entry.id DESC LIMIT ${PAGE_SIZE}`,
    teamId,
    beforeId,
  );
}

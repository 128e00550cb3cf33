import { insert, select } from '../db/connection.ts';
import { currentTime } from '../time.ts';

export interface AuditEntry {
  badge: string | null;
  request: string;
  body: string;
}

export const auditLog = {
  add({ badge, request, body }: AuditEntry): void {
    insert(
      'INSERT INTO audit_log (at, badge, request, body) VALUES (?, ?, ?, ?)',
      currentTime(),
      badge,
      request,
      body,
    );
  },

  latest(): AuditEntry[] {
    return select<AuditEntry>('SELECT at, badge, request, body FROM audit_log ORDER BY id DESC LIMIT 200');
  },
};

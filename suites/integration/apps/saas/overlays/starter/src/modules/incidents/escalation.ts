import { now } from '../../platform/clock.ts';
import { MINUTE_MS } from '../../platform/days.ts';
import { execute, select } from '../../platform/db.ts';
import { entitlementOf } from '../periods/entitlement.ts';
import { turnsOf } from '../rotas/schedule.ts';
import { PLANS } from '../subscriptions/plans.ts';
import { INCIDENTS, type Incident } from './incidents.ts';
import { addNote } from './notes.ts';

const PATIENCE_MS = 15 * MINUTE_MS;

/** Passes each urgent incident that nobody answers to the next person on its rota. */
export function escalateIncidents(): void {
  const unanswered = select<Incident>(
    `${INCIDENTS} WHERE stage = 'ringing' AND urgency = 'high' AND rung_at <= ?`,
    now() - PATIENCE_MS,
  );
  for (const { id, teamId, rotaId, assigneeId } of unanswered) {
    if (rotaId === null || !PLANS[entitlementOf(teamId).plan].escalates) continue;
    const turns = turnsOf(rotaId);
    const position = turns.findIndex((person) => person.id === assigneeId);
    const next = turns[(position + 1) % turns.length];
    if (!next) continue;
    execute('UPDATE incidents SET assignee_id = ?, rung_at = ? WHERE id = ?', next.id, now(), id);
    addNote(id, null, `No answer. Rang ${next.name}.`);
  }
}

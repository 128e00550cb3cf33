import { now, today } from '../../platform/clock.ts';
import { atomically, execute, insert, select, selectOne } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';
import type { Rota } from '../rotas/rotas.ts';
import { shiftOn } from '../rotas/schedule.ts';
import { countAlert } from '../usage/limits.ts';
import { addNote } from './notes.ts';

export interface Alert {
  title: string;
  urgency: 'high' | 'low';
}

export interface Incident extends Alert {
  id: number;
  teamId: number;
  rotaId: number | null;
  stage: 'ringing' | 'acknowledged' | 'resolved';
  assigneeId: number | null;
  assignee: string | null;
  openedAt: number;
  acknowledgedAt: number | null;
}

export const INCIDENTS = `
  SELECT incidents.id, team_id AS teamId, rota_id AS rotaId, title, urgency, stage, assignee_id AS assigneeId,
    users.name AS assignee, opened_at AS openedAt, acknowledged_at AS acknowledgedAt
  FROM incidents LEFT JOIN users ON users.id = assignee_id`;

export function recentIncidents(teamId: number): Incident[] {
  return select<Incident>(`${INCIDENTS} WHERE team_id = ? ORDER BY incidents.id DESC LIMIT 100`, teamId);
}

export function getIncident(teamId: number, id: number): Incident {
  return found(
    selectOne<Incident>(`${INCIDENTS} WHERE team_id = ? AND incidents.id = ?`, teamId, id),
    'incident',
  );
}

/** An alert that repeats an unresolved incident joins it, and does not count against the plan. */
export function openIncident(rota: Rota, { title, urgency }: Alert): Incident {
  return atomically(() => {
    const same = selectOne<Incident>(
      `${INCIDENTS} WHERE rota_id = ? AND title = ? AND stage != 'resolved'`,
      rota.id,
      title,
    );
    if (same) return same;
    countAlert(rota.teamId);
    const { person } = shiftOn(rota, today());
    const id = insert('incidents', {
      team_id: rota.teamId,
      rota_id: rota.id,
      title,
      urgency,
      stage: 'ringing',
      assignee_id: person?.id ?? null,
      opened_at: now(),
      rung_at: now(),
    });
    addNote(id, null, `Rang ${person?.name ?? 'nobody'}.`);
    return getIncident(rota.teamId, id);
  });
}

export function acknowledge(incident: Incident, userId: number): void {
  if (incident.stage !== 'ringing') throw new Problem(409, `This incident is already ${incident.stage}.`);
  execute(
    "UPDATE incidents SET stage = 'acknowledged', assignee_id = ?, acknowledged_at = ? WHERE id = ?",
    userId,
    now(),
    incident.id,
  );
  addNote(incident.id, userId, 'Acknowledged.');
}

export function resolve(incident: Incident, userId: number): void {
  if (incident.stage === 'resolved') throw new Problem(409, 'This incident is already resolved.');
  execute("UPDATE incidents SET stage = 'resolved' WHERE id = ?", incident.id);
  addNote(incident.id, userId, 'Resolved.');
}

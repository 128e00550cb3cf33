import { randomBytes } from 'node:crypto';
import { today } from '../../platform/clock.ts';
import type { Day } from '../../platform/days.ts';
import { atomically, execute, insert, select, selectOne } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';
import { audit } from '../audit/log.ts';
import { findMember } from '../roles/memberships.ts';
import { requireRoom } from '../usage/limits.ts';

export interface Rota {
  id: number;
  teamId: number;
  name: string;
  firstDay: Day;
  shiftDays: number;
  /** Monitoring tools raise alerts with it. */
  alertKey: string;
}

export interface NewRota {
  name: string;
  shiftDays: number;
  userIds: number[];
}

const ROTAS = `
  SELECT id, team_id AS teamId, name, first_day AS firstDay, shift_days AS shiftDays, alert_key AS alertKey
  FROM rotas`;

export function rotasOf(teamId: number): Rota[] {
  return select<Rota>(`${ROTAS} WHERE team_id = ? ORDER BY name`, teamId);
}

export function getRota(teamId: number, id: number): Rota {
  return found(selectOne<Rota>(`${ROTAS} WHERE team_id = ? AND id = ?`, teamId, id), 'rota');
}

export function rotaByAlertKey(key: string): Rota {
  return found(selectOne<Rota>(`${ROTAS} WHERE alert_key = ?`, key), 'rota');
}

export function createRota(teamId: number, actorId: number, { name, shiftDays, userIds }: NewRota): Rota {
  return atomically(() => {
    requireRoom(teamId, 'rotas');
    const id = insert('rotas', {
      team_id: teamId,
      name,
      first_day: today(),
      shift_days: shiftDays,
      alert_key: randomBytes(12).toString('hex'),
    });
    for (const [position, userId] of userIds.entries()) {
      if (!findMember(teamId, userId)) throw new Problem(422, 'Only members can be on a rota.');
      insert('rota_turns', { rota_id: id, position, user_id: userId });
    }
    audit(teamId, actorId, 'rota.created', name);
    return getRota(teamId, id);
  });
}

export function deleteRota(rota: Rota, actorId: number): void {
  execute('DELETE FROM rotas WHERE id = ?', rota.id);
  audit(rota.teamId, actorId, 'rota.deleted', rota.name);
}

export function takeOffRotas(teamId: number, userId: number): void {
  const theirs = 'user_id = ? AND rota_id IN (SELECT id FROM rotas WHERE team_id = ?)';
  execute(`DELETE FROM rota_turns WHERE ${theirs}`, userId, teamId);
  execute(`DELETE FROM covers WHERE ${theirs}`, userId, teamId);
}

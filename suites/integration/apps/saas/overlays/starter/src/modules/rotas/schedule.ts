import { today } from '../../platform/clock.ts';
import { addDays, type Day, daysBetween } from '../../platform/days.ts';
import { execute, select, selectOne } from '../../platform/db.ts';
import { Problem } from '../../platform/problem.ts';
import type { User } from '../accounts/users.ts';
import { audit } from '../audit/log.ts';
import type { Rota } from './rotas.ts';

export interface Person {
  id: number;
  name: string;
}

export interface Shift {
  day: Day;
  /** Nobody, once everyone on the rota has left the team. */
  person: Person | undefined;
  isCover: boolean;
}

export function turnsOf(rotaId: number): Person[] {
  return select<Person>(
    'SELECT id, name FROM rota_turns JOIN users ON id = user_id WHERE rota_id = ? ORDER BY position',
    rotaId,
  );
}

export function shiftOn(rota: Rota, day: Day): Shift {
  const cover = selectOne<Person>(
    'SELECT id, name FROM covers JOIN users ON id = user_id WHERE rota_id = ? AND day = ?',
    rota.id,
    day,
  );
  if (cover) return { day, person: cover, isCover: true };
  const turns = turnsOf(rota.id);
  const shiftsSoFar = Math.floor(daysBetween(rota.firstDay, day) / rota.shiftDays);
  return { day, person: turns[shiftsSoFar % turns.length], isCover: false };
}

export function comingShifts(rota: Rota, dayCount: number): Shift[] {
  const first = today();
  return Array.from({ length: dayCount }, (_, index) => shiftOn(rota, addDays(first, index)));
}

/** Someone takes one day from whoever has it. */
export function takeCover(rota: Rota, user: User, day: Day): void {
  if (day < today()) throw new Problem(422, 'That day is over.');
  execute('INSERT OR REPLACE INTO covers (rota_id, day, user_id) VALUES (?, ?, ?)', rota.id, day, user.id);
  audit(rota.teamId, user.id, 'rota.covered', `${rota.name} on ${day}`);
}

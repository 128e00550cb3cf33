import { addDays, type Day } from '../../platform/days.ts';
import { type Rota, rotasOf } from '../rotas/rotas.ts';
import { type Person, shiftOn } from '../rotas/schedule.ts';

/** Days in a row on which one person has one rota. */
export interface Stint {
  rotaId: number;
  rotaName: string;
  person: Person;
  firstDay: Day;
  lastDay: Day;
  isCover: boolean;
}

export interface DayRange {
  firstDay: Day;
  lastDay: Day;
}

export function daysIn({ firstDay, lastDay }: DayRange): Day[] {
  const days: Day[] = [];
  for (let day = firstDay; day <= lastDay; day = addDays(day, 1)) days.push(day);
  return days;
}

/** Earliest first. A stint that reaches outside the range is cut short. */
export function stintsOf(teamId: number, range: DayRange): Stint[] {
  return rotasOf(teamId)
    .flatMap((rota) => stintsOnRota(rota, range))
    .sort((first, second) => first.firstDay.localeCompare(second.firstDay));
}

function stintsOnRota(rota: Rota, range: DayRange): Stint[] {
  const stints: Stint[] = [];
  for (const day of daysIn(range)) {
    if (day < rota.firstDay) continue;
    const { person, isCover } = shiftOn(rota, day);
    if (!person) continue;
    const latest = stints.at(-1);
    const carriesOn =
      latest?.person.id === person.id && latest.isCover === isCover && latest.lastDay === addDays(day, -1);
    if (carriesOn) latest.lastDay = day;
    else stints.push({ rotaId: rota.id, rotaName: rota.name, person, firstDay: day, lastDay: day, isCover });
  }
  return stints;
}

import { type Day, weekdayOf } from '../../platform/days.ts';
import { daysIn, type Stint } from './stints.ts';

export interface Workload {
  name: string;
  days: number;
  weekendDays: number;
  coveredDays: number;
}

const SATURDAY = 5;

/** The busiest person first. A day on two rotas counts once. */
export function workloads(stints: readonly Stint[]): Workload[] {
  const names = new Map(stints.map(({ person }) => [person.id, person.name]));
  const rows = Array.from(names, ([id, name]) => {
    const theirs = stints.filter(({ person }) => person.id === id);
    const days = distinctDays(theirs);
    return {
      name,
      days: days.length,
      weekendDays: days.filter((day) => weekdayOf(day) >= SATURDAY).length,
      coveredDays: distinctDays(theirs.filter(({ isCover }) => isCover)).length,
    };
  });
  return rows.sort((first, second) => second.days - first.days || first.name.localeCompare(second.name));
}

function distinctDays(stints: readonly Stint[]): Day[] {
  return [...new Set(stints.flatMap(daysIn))];
}

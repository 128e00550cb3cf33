import { select } from '../store/sql.ts';

export function listTrainers(): object {
  return { trainers: select('SELECT id, name, speciality FROM trainers ORDER BY name') };
}

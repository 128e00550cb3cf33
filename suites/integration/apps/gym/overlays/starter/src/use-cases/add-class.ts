import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import { insert, selectOne } from '../store/sql.ts';

const schema = z.object({
  title: z.string().trim().min(1).max(60),
  trainerId: z.int(),
  startsAt: z.int(),
  places: z.int().min(1).max(40),
});

export function addClass({ params }: Call): object {
  const { title, trainerId, startsAt, places } = schema.parse(params);
  if (!selectOne('SELECT 1 FROM trainers WHERE id = ?', trainerId)) {
    throw new Refusal(404, 'There is no such trainer.');
  }
  return { id: insert('classes', { title, trainer_id: trainerId, starts_at: startsAt, places }) };
}

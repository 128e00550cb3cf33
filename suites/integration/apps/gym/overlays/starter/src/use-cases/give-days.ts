import { z } from 'zod';
import type { Call } from '../call.ts';
import { grantDays } from '../club/membership.ts';

export function giveDays({ params }: Call): object {
  const { memberId, days } = z.object({ memberId: z.int(), days: z.int().min(1).max(90) }).parse(params);
  return { grantId: grantDays({ memberId, reason: 'goodwill', days }) };
}

import { z } from 'zod';
import { type Call, Refusal } from '../call.ts';
import { isCovered } from '../club/membership.ts';
import { memberAtTurnstile } from '../club/turnstile.ts';
import { insert } from '../store/sql.ts';
import { currentTime } from '../time.ts';

/** The turnstile signs in as the desk, and sends the number on the member's card. */
export function checkIn({ params }: Call): object {
  const { memberId } = z.object({ memberId: z.int() }).parse(params);
  const member = memberAtTurnstile(memberId);
  if (!isCovered(member, currentTime())) throw new Refusal(403, 'Please see the desk.');
  insert('visits', { member_id: memberId, entered_at: currentTime() });
  return { greeting: `Welcome, ${member.name}` };
}

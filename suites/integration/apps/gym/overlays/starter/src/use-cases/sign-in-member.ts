import { z } from 'zod';
import { type OpenCall, Refusal } from '../call.ts';
import { hasPin, memberWithPhone } from '../club/members.ts';

export function signInMember({ params, signIn }: OpenCall): object {
  const { phone, pin } = z.object({ phone: z.string(), pin: z.string() }).parse(params);
  const member = memberWithPhone(phone);
  if (!member || !hasPin(member, pin)) throw new Refusal(403, 'The number or the PIN is wrong.');
  signIn(member.id);
  return { id: member.id, role: member.role };
}

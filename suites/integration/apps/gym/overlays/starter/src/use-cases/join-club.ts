import { z } from 'zod';
import { type OpenCall, Refusal } from '../call.ts';
import { hashPin, memberWithPhone } from '../club/members.ts';
import { insert } from '../store/sql.ts';

const schema = z.object({
  phone: z.string().regex(/^1\d{10}$/, 'must be a mobile number'),
  pin: z.string().regex(/^\d{6}$/, 'must be six digits'),
  name: z.string().trim().min(1).max(60),
  referrerPhone: z.string().optional(),
});

export function joinClub({ params, signIn }: OpenCall): object {
  const { phone, pin, name, referrerPhone } = schema.parse(params);
  if (memberWithPhone(phone)) throw new Refusal(409, 'That number already belongs to a member.');
  const referrer = referrerPhone ? memberWithPhone(referrerPhone) : undefined;
  if (referrerPhone && !referrer) throw new Refusal(404, "No member has your friend's number.");

  const id = insert('members', { phone, name, pin_hash: hashPin(pin), referred_by: referrer?.id ?? null });
  signIn(id);
  return { id };
}

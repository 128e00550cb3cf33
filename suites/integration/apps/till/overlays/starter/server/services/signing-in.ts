import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';
import { Problem } from '../problem.ts';
import { type Person, staff } from '../repositories/staff.ts';

function hashPin(badge: string, pin: string): Buffer {
  return scryptSync(pin, `lantern-lane:${badge}`, 32, { N: 256 });
}

export function hire(person: Person, pin: string): void {
  if (staff.withBadge(person.badge)) throw new Problem(409, 'That badge is in use.');
  staff.add(person, hashPin(person.badge, pin).toString('hex'));
}

/** Returns the token for the cookie. */
export function signIn(badge: string, pin: string): string {
  const known = staff.withBadge(badge);
  if (!known || !timingSafeEqual(Buffer.from(known.pinHash, 'hex'), hashPin(badge, pin))) {
    throw new Problem(401, 'Wrong badge or PIN.');
  }
  const token = randomBytes(24).toString('hex');
  staff.addToken(token, badge);
  return token;
}

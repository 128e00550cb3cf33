import { currentTime, MINUTE } from '../time.ts';
import { getMember, type Member } from './members.ts';

const REMEMBER_FOR = 30 * MINUTE;

// The gate gives up if it has to wait, so in the evening rush it is answered from memory.
const remembered = new Map<number, { member: Member; until: number }>();

export function memberAtTurnstile(memberId: number): Member {
  const entry = remembered.get(memberId);
  if (entry && entry.until > currentTime()) return entry.member;
  const member = getMember(memberId);
  remembered.set(memberId, { member, until: currentTime() + REMEMBER_FOR });
  return member;
}

export function forgetAtTurnstile(memberId: number): void {
  remembered.delete(memberId);
}

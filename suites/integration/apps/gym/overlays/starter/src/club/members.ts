import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';
import { Refusal } from '../call.ts';
import { insert, selectOne } from '../store/sql.ts';

export interface Member {
  id: number;
  phone: string;
  name: string;
  pin_hash: string;
  role: 'member' | 'desk';
  expires_at: number | null;
  frozen_until: number | null;
  referred_by: number | null;
}

export function getMember(id: number): Member {
  const member = selectOne<Member>('SELECT * FROM members WHERE id = ?', id);
  if (!member) throw new Refusal(404, 'There is no such member.');
  return member;
}

export function memberWithPhone(phone: string): Member | undefined {
  return selectOne<Member>('SELECT * FROM members WHERE phone = ?', phone);
}

export function memberWithSession(token = ''): Member | undefined {
  return selectOne<Member>(
    'SELECT members.* FROM members JOIN sessions ON member_id = id WHERE token = ?',
    token,
  );
}

export function openSession(memberId: number): string {
  const token = randomBytes(24).toString('base64url');
  insert('sessions', { token, member_id: memberId });
  return token;
}

export function hashPin(pin: string, salt = randomBytes(8).toString('hex')): string {
  return `${salt}:${scryptSync(pin, salt, 32, { N: 256 }).toString('hex')}`;
}

export function hasPin({ pin_hash: stored }: Member, pin: string): boolean {
  const [salt] = stored.split(':');
  return timingSafeEqual(Buffer.from(hashPin(pin, salt)), Buffer.from(stored));
}

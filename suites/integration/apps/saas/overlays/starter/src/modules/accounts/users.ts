import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';
import { insert, selectOne } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';

export interface User {
  id: number;
  email: string;
  name: string;
  isStaff: 0 | 1;
}

export interface NewUser {
  email: string;
  name: string;
  password: string;
}

export function getUser(id: number): User {
  return found(
    selectOne<User>('SELECT id, email, name, is_staff AS isStaff FROM users WHERE id = ?', id),
    'user',
  );
}

export function createUser({ email, name, password }: NewUser, isStaff = false): User {
  if (selectOne('SELECT id FROM users WHERE email = ?', email)) {
    throw new Problem(409, 'That address already has an account.');
  }
  const salt = randomBytes(12).toString('hex');
  const hash = `${salt}:${stretch(password, salt).toString('hex')}`;
  return getUser(insert('users', { email, name, password_hash: hash, is_staff: Number(isStaff) }));
}

export function authenticate(email: string, password: string): User {
  const row = selectOne<{ id: number; hash: string }>(
    'SELECT id, password_hash AS hash FROM users WHERE email = ?',
    email,
  );
  const [salt = '', hash = ''] = row?.hash.split(':') ?? [];
  if (row && timingSafeEqual(stretch(password, salt), Buffer.from(hash, 'hex'))) return getUser(row.id);
  throw new Problem(401, 'Wrong address or password.');
}

function stretch(password: string, salt: string): Buffer {
  return scryptSync(password, salt, 32, { cost: 1024 });
}

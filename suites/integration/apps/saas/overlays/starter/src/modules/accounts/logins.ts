// A login lasts until its user ends it: nobody wants to type a password when they are woken at three.
import { createHash, randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { execute, insert, selectNumber } from '../../platform/db.ts';
import { Problem } from '../../platform/problem.ts';
import { getUser, type User } from './users.ts';

const COOKIE = 'nightbell';

export function logIn(context: Context, user: User): void {
  const token = randomBytes(24).toString('base64url');
  insert('logins', { token_hash: digest(token), user_id: user.id });
  setCookie(context, COOKIE, token, { httpOnly: true, sameSite: 'Lax', path: '/' });
}

export function logOut(context: Context): void {
  execute('DELETE FROM logins WHERE token_hash = ?', digest(deleteCookie(context, COOKIE) ?? ''));
}

export function requireUser(context: Context): User {
  const token = getCookie(context, COOKIE) ?? '';
  const userId = selectNumber('SELECT user_id FROM logins WHERE token_hash = ?', digest(token));
  if (userId === 0) throw new Problem(401, 'Log in first.');
  return getUser(userId);
}

export function requireStaff(context: Context): User {
  const user = requireUser(context);
  if (!user.isStaff) throw new Problem(403, 'This is for Nightbell staff.');
  return user;
}

function digest(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

import type { Request } from 'express';
import { Problem } from '../problem.ts';
import { type Person, staff } from '../repositories/staff.ts';

export const COOKIE = 'till';

export function tokenIn(request: Request): string {
  const cookies = (request.headers.cookie ?? '').split(';').map((cookie) => cookie.trim().split('='));
  return cookies.find(([name]) => name === COOKIE)?.[1] ?? '';
}

export function signedIn(request: Request): Person {
  const person = staff.withToken(tokenIn(request));
  if (!person) throw new Problem(401, 'Sign in first.');
  return person;
}

export function manager(request: Request): Person {
  const person = signedIn(request);
  if (person.role !== 'manager') throw new Problem(403, 'Call a manager.');
  return person;
}

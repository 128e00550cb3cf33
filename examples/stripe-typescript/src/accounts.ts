import { HTTPException } from 'hono/http-exception';
import { sign, verify } from 'hono/jwt';
import { setting } from './settings.js';

export interface User {
  email: string;
  isStaff: boolean;
}

const TOKEN_SECRET = setting('TOKEN_SECRET');
/** These stand in for real accounts. */
const ACCOUNTS = [
  { email: 'ada@example.com', password: 'ada-password', isStaff: false },
  { email: 'ben@example.com', password: 'ben-password', isStaff: false },
  { email: 'sam@example.com', password: 'sam-password', isStaff: true },
];

export function logIn(email: string, password: string): Promise<string> {
  const account = ACCOUNTS.find((known) => known.email === email && known.password === password);
  if (!account) throw new HTTPException(401, { message: 'Wrong email or password.' });
  return sign({ sub: email }, TOKEN_SECRET, 'HS256');
}

export async function userOf(authorization = ''): Promise<User> {
  const token = authorization.replace(/^Bearer /, '');
  const claims = await verify(token, TOKEN_SECRET, 'HS256').catch(() => undefined);
  const account = ACCOUNTS.find(({ email }) => email === claims?.sub);
  if (!account) throw new HTTPException(401, { message: 'Log in first.' });
  return account;
}

import { createHash, randomBytes, type ScryptOptions, scrypt, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { DAY_MS, now } from './clock.ts';
import { first, run } from './database.ts';
import { HttpError } from './http-error.ts';

export const SESSION_LIFETIME_MS = 30 * DAY_MS;

export interface User {
  id: number;
  email: string;
  name: string;
  role: 'customer' | 'staff';
}

function deriveKey(password: string, salt: string): Promise<Buffer> {
  return promisify<string, string, number, ScryptOptions, Buffer>(scrypt)(password, salt, 32, { cost: 1024 });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  const key = await deriveKey(password, salt);
  return `${salt}:${key.toString('hex')}`;
}

async function matchesHash(password: string, passwordHash: string): Promise<boolean> {
  const [salt = '', key = ''] = passwordHash.split(':');
  return timingSafeEqual(await deriveKey(password, salt), Buffer.from(key, 'hex'));
}

export function createUser(user: Omit<User, 'id'>, passwordHash: string): User {
  const { changes, insertedId } = run(
    'INSERT INTO users (email, name, role, password_hash) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING',
    user.email,
    user.name,
    user.role,
    passwordHash,
  );
  if (changes === 0) throw new HttpError(409, 'That email address already has an account.');
  return { id: insertedId, ...user };
}

export async function authenticate(email: string, password: string): Promise<User> {
  const row = first<User & { passwordHash: string }>(
    'SELECT id, email, name, role, password_hash AS passwordHash FROM users WHERE email = ?',
    email,
  );
  if (!row || !(await matchesHash(password, row.passwordHash))) {
    throw new HttpError(401, 'The email address or the password is wrong.');
  }
  return { id: row.id, email: row.email, name: row.name, role: row.role };
}

// Only the hash is stored, so a copy of the database logs nobody in.
function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export function openSession(user: User): string {
  const token = randomBytes(32).toString('hex');
  const sql = 'INSERT INTO sessions (token_hash, user_id, expires_at) VALUES (?, ?, ?)';
  run(sql, hashToken(token), user.id, now() + SESSION_LIFETIME_MS);
  return token;
}

export function findSessionUser(token: string): User | undefined {
  return first<User>(
    `SELECT users.id, email, name, role FROM sessions JOIN users ON users.id = user_id
     WHERE token_hash = ? AND expires_at > ?`,
    hashToken(token),
    now(),
  );
}

export function closeSession(token: string): void {
  run('DELETE FROM sessions WHERE token_hash = ?', hashToken(token));
}

import { randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';
import { DAY_MS, now } from '../time.ts';
import { define, select, write } from './sqlite.ts';

export const SESSION_MS = 30 * DAY_MS;

define(`
  CREATE TABLE IF NOT EXISTS editors (email TEXT PRIMARY KEY, salt TEXT NOT NULL, password_hash TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS sessions (token TEXT PRIMARY KEY, email TEXT NOT NULL, expires_at INTEGER NOT NULL);`);

function hashOf(password: string, salt: string): Buffer {
  return scryptSync(password, salt, 32, { N: 1024 });
}

export function addEditor(email: string, password: string): void {
  const salt = randomBytes(16).toString('hex');
  write('INSERT INTO editors VALUES (?, ?, ?)', email, salt, hashOf(password, salt).toString('hex'));
}

/** The new session's token, if the password is right. */
export function openSession(email: string, password: string): string | undefined {
  const [editor] = select<{ salt: string; hash: string }>(
    'SELECT salt, password_hash AS hash FROM editors WHERE email = ?',
    email,
  );
  if (!editor || !timingSafeEqual(hashOf(password, editor.salt), Buffer.from(editor.hash, 'hex')))
    return undefined;
  const token = randomBytes(24).toString('hex');
  write('INSERT INTO sessions VALUES (?, ?, ?)', token, email, now() + SESSION_MS);
  return token;
}

export function editorOfSession(token: string): string | undefined {
  return select<{ email: string }>(
    'SELECT email FROM sessions WHERE token = ? AND expires_at > ?',
    token,
    now(),
  )[0]?.email;
}

export function closeSession(token: string): void {
  write('DELETE FROM sessions WHERE token = ?', token);
}

export function forgetExpiredSessions(): void {
  write('DELETE FROM sessions WHERE expires_at <= ?', now());
}

import type { Licence, Person } from '../domain/people.ts';
import { Repository } from './repository.ts';

interface LicenceRow {
  number: string;
  issued_at: number;
  expires_at: number;
  is_verified: number;
}

export class PeopleRepository extends Repository {
  add(person: Omit<Person, 'id'>, passwordHash: string): Person {
    return { ...person, id: this.store.insert('people', { ...person, password_hash: passwordHash }) };
  }

  get(id: number): Person | undefined {
    return this.store.select<Person>('SELECT id, email, name, role FROM people WHERE id = ?', id)[0];
  }

  credentials(email: string): { id: number; passwordHash: string } | undefined {
    const sql = 'SELECT id, password_hash AS passwordHash FROM people WHERE email = ?';
    return this.store.select<{ id: number; passwordHash: string }>(sql, email)[0];
  }

  licence(personId: number): Licence | undefined {
    const [row] = this.store.select<LicenceRow>('SELECT * FROM licences WHERE person_id = ?', personId);
    if (!row) return undefined;
    return {
      number: row.number,
      issuedAt: row.issued_at,
      expiresAt: row.expires_at,
      isVerified: row.is_verified === 1,
    };
  }

  saveLicence(personId: number, { number, issuedAt, expiresAt, isVerified }: Licence): void {
    const sql = 'INSERT OR REPLACE INTO licences VALUES (?, ?, ?, ?, ?)';
    this.store.change(sql, personId, number, issuedAt, expiresAt, Number(isVerified));
  }

  openSession(token: string, personId: number, expiresAt: number): void {
    this.store.insert('sessions', { token, person_id: personId, expires_at: expiresAt });
  }

  inSession(token: string, now: number): Person | undefined {
    const sql = `
      SELECT id, email, name, role FROM people JOIN sessions ON person_id = id
      WHERE token = ? AND expires_at > ?`;
    return this.store.select<Person>(sql, token, now)[0];
  }

  closeSession(token: string): void {
    this.store.change('DELETE FROM sessions WHERE token = ?', token);
  }

  dropExpiredSessions(now: number): void {
    this.store.change('DELETE FROM sessions WHERE expires_at <= ?', now);
  }
}

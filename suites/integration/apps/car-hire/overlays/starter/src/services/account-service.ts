import { randomBytes } from 'node:crypto';
import type { Licence, Person } from '../domain/people.ts';
import { DAY_MS } from '../domain/period.ts';
import { found, Problem } from '../domain/problem.ts';
import { Service } from './context.ts';
import { hashPassword, matchesPassword } from './passwords.ts';

const SESSION_MS = 30 * DAY_MS;

export class AccountService extends Service {
  register(email: string, name: string, password: string): Person {
    const { people } = this.repositories;
    if (people.credentials(email)) throw new Problem('conflict', 'This email already has an account.');
    return people.add({ email, name, role: 'customer' }, hashPassword(password));
  }

  /** Returns the new session's token. */
  signIn(email: string, password: string): string {
    const { people } = this.repositories;
    const credentials = people.credentials(email);
    if (!credentials || !matchesPassword(password, credentials.passwordHash)) {
      throw new Problem('unauthenticated', 'The email or the password is wrong.');
    }
    const token = randomBytes(24).toString('hex');
    people.openSession(token, credentials.id, this.clock.now() + SESSION_MS);
    return token;
  }

  signOut(token: string): void {
    this.repositories.people.closeSession(token);
  }

  whoHas(token: string): Person | undefined {
    return this.repositories.people.inSession(token, this.clock.now());
  }

  licenceOf(personId: number): Licence | undefined {
    return this.repositories.people.licence(personId);
  }

  /** A changed licence has to be shown at a desk again. */
  submitLicence(person: Person, details: Omit<Licence, 'isVerified'>): Licence {
    const now = this.clock.now();
    if (details.issuedAt > now) throw new Problem('invalid', 'A licence cannot be issued in the future.');
    if (details.expiresAt <= now) throw new Problem('invalid', 'This licence has expired.');
    const licence = { ...details, isVerified: false };
    this.repositories.people.saveLicence(person.id, licence);
    return licence;
  }

  verifyLicence(personId: number): Licence {
    const licence = { ...found(this.licenceOf(personId), 'licence'), isVerified: true };
    this.repositories.people.saveLicence(personId, licence);
    return licence;
  }
}

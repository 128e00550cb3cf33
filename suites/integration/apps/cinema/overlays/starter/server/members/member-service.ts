import { createHash, randomBytes, scryptSync, timingSafeEqual } from 'node:crypto';
import { Problem } from '../problem.ts';
import type { Store } from '../store/store.ts';

export interface Member {
  id: number;
  name: string;
  role: 'member' | 'staff';
  points: number;
}

function hashPin(pin: string, salt: string): string {
  return `${salt}:${scryptSync(pin, salt, 32, { N: 1024 }).toString('hex')}`;
}

function matchesPin(pin: string, stored: string): boolean {
  const [salt = ''] = stored.split(':');
  return timingSafeEqual(Buffer.from(hashPin(pin, salt)), Buffer.from(stored));
}

function digestOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export class MemberService {
  constructor(private readonly store: Store) {}

  isEmpty(): boolean {
    return this.store.one('SELECT 1 FROM members') === undefined;
  }

  enrol(phone: string, name: string, pin: string, role: Member['role']): void {
    const pinHash = hashPin(pin, randomBytes(8).toString('hex'));
    this.store.write(
      'INSERT INTO members (phone, name, pin_hash, role) VALUES (?, ?, ?, ?)',
      phone,
      name,
      pinHash,
      role,
    );
  }

  /** Returns a new bearer token. */
  signIn(phone: string, pin: string): string {
    const member = this.store.one<{ id: number; pinHash: string }>(
      'SELECT id, pin_hash AS pinHash FROM members WHERE phone = ?',
      phone,
    );
    if (!member || !matchesPin(pin, member.pinHash)) throw new Problem(401, 'Wrong phone number or PIN.');
    const token = randomBytes(24).toString('base64url');
    this.store.write('INSERT INTO tokens (digest, member_id) VALUES (?, ?)', digestOf(token), member.id);
    return token;
  }

  byToken(token: string): Member | undefined {
    return this.store.one<Member>(
      'SELECT id, name, role, points FROM members JOIN tokens ON member_id = id WHERE digest = ?',
      digestOf(token),
    );
  }
}

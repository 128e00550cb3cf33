import { insert, select, update } from '../db/connection.ts';

export interface Person {
  badge: string;
  name: string;
  role: 'cashier' | 'manager';
}

export const staff = {
  add({ badge, name, role }: Person, pinHash: string): void {
    insert('INSERT INTO staff (badge, name, role, pin_hash) VALUES (?, ?, ?, ?)', badge, name, role, pinHash);
  },

  withBadge(badge: string): { pinHash: string } | undefined {
    return select<{ pinHash: string }>('SELECT pin_hash AS pinHash FROM staff WHERE badge = ?', badge)[0];
  },

  withToken(token: string): Person | undefined {
    return select<Person>(
      'SELECT badge, name, role FROM staff JOIN sign_ins USING (badge) WHERE token = ?',
      token,
    )[0];
  },

  addToken(token: string, badge: string): void {
    insert('INSERT INTO sign_ins (token, badge) VALUES (?, ?)', token, badge);
  },

  removeToken(token: string): void {
    update('DELETE FROM sign_ins WHERE token = ?', token);
  },
};

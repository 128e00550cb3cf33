import { readdirSync, readFileSync } from 'node:fs';
import { atomically, connection, insert, select } from './connection.ts';

const FOLDER = new URL('migrations/', import.meta.url);

export function migrate(): void {
  connection.exec('CREATE TABLE IF NOT EXISTS migrations (name TEXT PRIMARY KEY)');
  const applied = select<{ name: string }>('SELECT name FROM migrations').map(({ name }) => name);
  for (const name of readdirSync(FOLDER).sort()) {
    if (applied.includes(name)) continue;
    atomically(() => {
      connection.exec(readFileSync(new URL(name, FOLDER), 'utf8'));
      insert('INSERT INTO migrations (name) VALUES (?)', name);
    });
  }
}

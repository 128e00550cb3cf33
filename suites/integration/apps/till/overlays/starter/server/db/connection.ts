import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { settings } from '../settings.ts';

type Parameter = string | number | null;

mkdirSync(dirname(settings.databasePath), { recursive: true });
export const connection = new Database(settings.databasePath);
for (const pragma of [
  'busy_timeout = 2000',
  'journal_mode = WAL',
  'synchronous = NORMAL',
  'foreign_keys = ON',
]) {
  connection.exec(`PRAGMA ${pragma}`);
}

export function select<Row>(sql: string, ...parameters: Parameter[]): Row[] {
  return connection.prepare(sql).all(parameters) as Row[];
}

/** Returns the new row's id. */
export function insert(sql: string, ...parameters: Parameter[]): number {
  return Number(connection.prepare(sql).run(parameters).lastInsertRowid);
}

/** Returns the number of rows changed. */
export function update(sql: string, ...parameters: Parameter[]): number {
  return connection.prepare(sql).run(parameters).changes;
}

/** All of `work` is written, or none. It cannot be asynchronous. Calls may nest. */
export function atomically<Result>(work: () => Result): Result {
  if (connection.inTransaction) return work();
  return connection.transaction(work).immediate();
}

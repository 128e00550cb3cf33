import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { settings } from '../settings.ts';

type Parameter = string | number | null;

mkdirSync(dirname(settings.databasePath), { recursive: true });
const connection = new Database(settings.databasePath);
connection.exec('PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;');

export function define(schema: string): void {
  connection.exec(schema);
}

export function select<Row>(sql: string, ...parameters: Parameter[]): Row[] {
  return connection.prepare(sql).all(parameters) as Row[];
}

/** Returns how many rows changed. */
export function write(sql: string, ...parameters: Parameter[]): number {
  return connection.prepare(sql).run(parameters).changes;
}

/** `work` must be synchronous. */
export function atomically<Result>(work: () => Result): Result {
  return connection.transaction(work).immediate();
}

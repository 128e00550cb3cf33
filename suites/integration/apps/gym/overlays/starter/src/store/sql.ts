import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { settings } from '../settings.ts';

type Parameter = string | number | null;

mkdirSync(dirname(settings.databasePath), { recursive: true });
const connection = new Database(settings.databasePath);
connection.exec('PRAGMA busy_timeout = 1000; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;');

export function select<Row>(sql: string, ...parameters: Parameter[]): Row[] {
  return connection.prepare(sql).all(parameters) as Row[];
}

export function selectOne<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
  return select<Row>(sql, ...parameters)[0];
}

/** Returns the new row's id. */
export function insert(table: string, row: Record<string, Parameter>): number {
  const columns = Object.keys(row);
  const sql = `INSERT INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
  return Number(connection.prepare(sql).run(Object.values(row)).lastInsertRowid);
}

/** Returns how many rows changed. */
export function change(sql: string, ...parameters: Parameter[]): number {
  return connection.prepare(sql).run(parameters).changes;
}

export function runScript(sql: string): void {
  connection.exec(sql);
}

/** `work` cannot await. A nested call joins the outer transaction. */
export function atomically<Result>(work: () => Result): Result {
  if (connection.inTransaction) return work();
  connection.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    connection.exec('COMMIT');
    return result;
  } finally {
    if (connection.inTransaction) connection.exec('ROLLBACK');
  }
}

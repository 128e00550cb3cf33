import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { settings } from './settings.ts';

type Parameter = string | number | null;

mkdirSync(dirname(settings.databasePath), { recursive: true });
const connection = new Database(settings.databasePath);
connection.exec('PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL');
connection.exec('PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON');

export function select<Row>(sql: string, ...parameters: Parameter[]): Row[] {
  return connection.prepare(sql).all(parameters) as Row[];
}

export function selectOne<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
  return select<Row>(sql, ...parameters)[0];
}

/** For a query of one number, such as a count or a sum. No rows count as 0. */
export function selectNumber(sql: string, ...parameters: Parameter[]): number {
  const row = selectOne<Record<string, number | null>>(sql, ...parameters);
  return Object.values(row ?? {})[0] ?? 0;
}

/** Returns how many rows changed. */
export function execute(sql: string, ...parameters: Parameter[]): number {
  return connection.prepare(sql).run(parameters).changes;
}

/** Returns the new row's id. */
export function insert(table: string, row: Record<string, Parameter>): number {
  const columns = Object.keys(row);
  const sql = `INSERT INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
  return Number(connection.prepare(sql).run(Object.values(row)).lastInsertRowid);
}

/** All of `work` is stored, or none. It cannot be asynchronous. A nested call joins the outer one. */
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

export function migrate(migrations: readonly string[]): void {
  atomically(() => {
    for (const sql of migrations.slice(selectNumber('PRAGMA user_version'))) connection.exec(sql);
    connection.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

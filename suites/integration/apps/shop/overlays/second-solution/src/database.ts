// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { config } from './config.ts';

type Value = string | number | null;

mkdirSync(dirname(config.databasePath), { recursive: true });
const database = new Database(config.databasePath);
// FULL, because an acknowledged notification or a refund's number must survive even a power cut.
database.exec(`
  PRAGMA busy_timeout = 1000;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA foreign_keys = ON;
`);

export function all<Row>(sql: string, ...values: Value[]): Row[] {
  return database.prepare(sql).all(values) as Row[];
}

// Not libsql's get(), which adds a `_metadata` key to the row.
export function first<Row>(sql: string, ...values: Value[]): Row | undefined {
  return all<Row>(sql, ...values)[0];
}

export function run(sql: string, ...values: Value[]): { changes: number; insertedId: number } {
  const result = database.prepare(sql).run(values);
  return { changes: result.changes, insertedId: Number(result.lastInsertRowid) };
}

/** `work` must be synchronous. Inside another transaction, it becomes part of that one. */
export function transaction<Result>(work: () => Result): Result {
  if (database.inTransaction) return work();
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    if (database.inTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

export function migrate(migrations: readonly string[]): void {
  const applied = first<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  for (const [index, sql] of migrations.entries()) {
    if (index < applied) continue;
    transaction(() => {
      database.exec(sql);
      database.exec(`PRAGMA user_version = ${index + 1}`);
    });
  }
}

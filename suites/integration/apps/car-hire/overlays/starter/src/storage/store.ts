import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';

export type Value = string | number | null;

/** The SQLite connection. Everything on it is synchronous. */
export class Store {
  readonly #connection: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(path: string) {
    if (path !== ':memory:') mkdirSync(dirname(path), { recursive: true });
    this.#connection = new Database(path);
    this.#connection.exec(`
      PRAGMA busy_timeout = 1000;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA foreign_keys = ON;
    `);
  }

  select<Row>(sql: string, ...values: Value[]): Row[] {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare(sql);
    this.#statements.set(sql, statement);
    return statement.all(values) as Row[];
  }

  /** Returns the id of the new row. */
  insert(table: string, row: Record<string, Value>): number {
    const columns = Object.keys(row);
    const sql = `INSERT INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})`;
    return Number(this.#connection.prepare(sql).run(Object.values(row)).lastInsertRowid);
  }

  /** Returns how many rows changed. */
  change(sql: string, ...values: Value[]): number {
    return this.#connection.prepare(sql).run(values).changes;
  }

  /** `work` must not await. Inside another transaction, it joins that one. */
  atomically<Result>(work: () => Result): Result {
    if (this.#connection.inTransaction) return work();
    this.#connection.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#connection.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.#connection.inTransaction) this.#connection.exec('ROLLBACK');
      throw error;
    }
  }

  migrate(migrations: readonly string[]): void {
    const version = this.select<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
    this.atomically(() => {
      for (const sql of migrations.slice(version)) this.#connection.exec(sql);
      this.#connection.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  close(): void {
    this.#connection.close();
  }
}

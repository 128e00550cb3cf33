import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';

type Value = string | number | null;

export class Store {
  private readonly database: Database.Database;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.database = new Database(path);
    this.database.exec(`
      PRAGMA busy_timeout = 2000;
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA foreign_keys = ON;`);
  }

  many<Row>(sql: string, ...values: Value[]): Row[] {
    return this.database.prepare(sql).all(values) as Row[];
  }

  one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.many<Row>(sql, ...values)[0];
  }

  /** Returns the id of the row that was last inserted. */
  write(sql: string, ...values: Value[]): number {
    return Number(this.database.prepare(sql).run(values).lastInsertRowid);
  }

  /** `work` must not be async. A nested call joins the outer transaction. */
  atomically<Result>(work: () => Result): Result {
    return this.database.inTransaction ? work() : this.database.transaction(work).immediate();
  }

  migrate(migrations: readonly string[]): void {
    const version = this.one<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (version >= migrations.length) return;
    this.atomically(() => {
      for (const sql of migrations.slice(version)) this.database.exec(sql);
      this.database.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
}

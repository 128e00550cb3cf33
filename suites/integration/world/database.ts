// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readFile } from 'node:fs/promises';
import { CheckFailure, Fault, type Sandbox, type SandboxProcess } from 'paygym';
import type { z } from 'zod';
import { JsonLines } from '../../json-lines.js';
import { compiledSuitePath } from '../../paths.js';
import type { DatabaseAnswer, DatabaseRequest } from './database-reader.mjs';

const QUERY_TIMEOUT_MS = 15_000;

/** The app's SQLite database, read from a second sandbox that runs none of the app's code. */
export class AppDatabase {
  readonly #reader: JsonLines;

  static async open(sandbox: Sandbox, path: string): Promise<AppDatabase> {
    const source = await readFile(compiledSuitePath('integration/world/database-reader.mjs'), 'utf8');
    const env = { DATABASE_PATH: path };
    const database = new AppDatabase(sandbox.spawn(['node', '--input-type=module', '--eval', source], env));
    // There is no database yet, so any answer will do. Without one, the reader itself is broken.
    await database.#ask({ sql: 'SELECT 1', values: [], writes: false });
    if (database.isBroken) throw new Fault('sandbox', 'The database reader did not start.');
    return database;
  }

  private constructor(reader: SandboxProcess) {
    reader.stderr.resume();
    this.#reader = new JsonLines(reader);
  }

  /** True once a query has hung or crashed the reader. */
  get isBroken(): boolean {
    return this.#reader.endedBecause !== undefined;
  }

  async rows<Row>(schema: z.ZodType<Row>, sql: string, ...values: (string | number)[]): Promise<Row[]> {
    const rows = rowsIn(await this.#ask({ sql, values, writes: false }));
    const parsed = schema.array().safeParse(rows);
    if (parsed.success) return parsed.data;
    const issue = parsed.error.issues[0];
    throw unreadable(`${issue?.path.at(-1)?.toString()}: ${issue?.message}`);
  }

  async execute(sql: string): Promise<void> {
    rowsIn(await this.#ask({ sql, values: [], writes: true }));
  }

  async #ask(request: DatabaseRequest): Promise<DatabaseAnswer> {
    const answer = (await this.#reader.ask(request, QUERY_TIMEOUT_MS)) as DatabaseAnswer | undefined;
    return answer ?? { error: `the reader stopped: ${this.#reader.endedBecause}` };
  }
}

function rowsIn(answer: DatabaseAnswer): unknown[] {
  if ('error' in answer) throw unreadable(answer.error);
  return answer.rows;
}

function unreadable(cause: string): CheckFailure {
  return new CheckFailure({
    expected: 'the tables and columns that the instruction names to be in the database',
    happened: `they could not be read (${cause})`,
  });
}

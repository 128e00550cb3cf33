// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Runs in a sandbox of its own, because the app's database is untrusted input. It answers each line of
// JSON on stdin with one line on stdout.
import { lstatSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';

export interface DatabaseRequest {
  sql: string;
  values: readonly (string | number)[];
  /** Only for planting and removing a storage fault. */
  writes: boolean;
}

export type DatabaseAnswer = { rows: unknown[] } | { error: string };

interface Connection {
  exec(sql: string): void;
  prepare(sql: string): { all(values: readonly unknown[]): unknown[] };
}

const MAX_ANSWER_LENGTH = 64 * 1024;

// The task's stack has the library. Loading extensions is off unless it is asked for.
const Database: new (path: string) => Connection = createRequire(`${process.cwd()}/`)('libsql');
const path = process.env.DATABASE_PATH ?? '';
let current: { inode: number; connection: Connection } | undefined;

function connect(): Connection {
  const status = lstatSync(path);
  if (!status.isFile()) throw new Error('DATABASE_PATH is not a regular file');
  if (current?.inode !== status.ino) {
    const connection = new Database(path);
    connection.exec('PRAGMA busy_timeout = 5000; PRAGMA trusted_schema = OFF; PRAGMA query_only = ON');
    current = { inode: status.ino, connection };
  }
  return current.connection;
}

function run({ sql, values, writes }: DatabaseRequest): unknown[] {
  const connection = connect();
  if (!writes) return connection.prepare(sql).all(values);
  try {
    connection.exec(`PRAGMA query_only = OFF; ${sql}`);
    return [];
  } finally {
    connection.exec('PRAGMA query_only = ON');
  }
}

function answer(request: DatabaseRequest): string {
  try {
    const line = JSON.stringify({ rows: run(request) } satisfies DatabaseAnswer);
    if (line.length > MAX_ANSWER_LENGTH) throw new Error('the rows are far larger than they can honestly be');
    return line;
  } catch (error) {
    return JSON.stringify({ error: String(error).slice(0, 300) } satisfies DatabaseAnswer);
  }
}

for await (const line of createInterface({ input: process.stdin })) console.log(answer(JSON.parse(line)));

import { REVISIONS } from './revisions.ts';
import { atomically, runScript, selectOne } from './sql.ts';

const DESK_SOFTWARE_SCHEMA = `
  CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    phone TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    pin_hash TEXT NOT NULL,
    role TEXT NOT NULL DEFAULT 'member',
    expires_at INTEGER
  );
  CREATE TABLE sessions (token TEXT PRIMARY KEY, member_id INTEGER NOT NULL REFERENCES members);
  CREATE TABLE plans (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    days INTEGER NOT NULL,
    price_yuan REAL NOT NULL,
    joining_yuan REAL NOT NULL
  );
  CREATE TABLE enrolments (
    id INTEGER PRIMARY KEY,
    ref TEXT NOT NULL UNIQUE,
    member_id INTEGER NOT NULL REFERENCES members,
    plan_id INTEGER NOT NULL REFERENCES plans,
    terms INTEGER NOT NULL,
    days INTEGER NOT NULL,
    joining_yuan REAL NOT NULL,
    fee_yuan REAL NOT NULL,
    paid_yuan REAL NOT NULL DEFAULT 0,
    paid_by TEXT,
    status TEXT NOT NULL DEFAULT 'due',
    placed_at INTEGER NOT NULL
  );
  CREATE TABLE grants (
    id INTEGER PRIMARY KEY,
    member_id INTEGER NOT NULL REFERENCES members,
    enrolment_id INTEGER REFERENCES enrolments,
    reason TEXT NOT NULL,
    days INTEGER NOT NULL,
    granted_at INTEGER NOT NULL,
    revoked_at INTEGER
  );
  CREATE TABLE visits (member_id INTEGER NOT NULL REFERENCES members, entered_at INTEGER NOT NULL);
  CREATE TABLE trainers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, speciality TEXT NOT NULL);
  CREATE TABLE classes (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    trainer_id INTEGER NOT NULL REFERENCES trainers,
    starts_at INTEGER NOT NULL,
    places INTEGER NOT NULL
  );
  CREATE TABLE bookings (
    class_id INTEGER NOT NULL REFERENCES classes,
    member_id INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (class_id, member_id)
  );
`;

export function upgradeSchema(): void {
  const scripts = [DESK_SOFTWARE_SCHEMA, ...REVISIONS];
  const version = selectOne<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
  atomically(() => {
    for (const script of scripts.slice(version)) runScript(script);
    runScript(`PRAGMA user_version = ${scripts.length}`);
  });
}

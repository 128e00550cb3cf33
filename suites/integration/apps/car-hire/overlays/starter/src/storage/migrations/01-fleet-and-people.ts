export const FLEET_AND_PEOPLE = `
CREATE TABLE branches (
  code TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  address TEXT NOT NULL,
  hours TEXT NOT NULL
);

CREATE TABLE vehicles (
  plate TEXT PRIMARY KEY,
  model TEXT NOT NULL,
  category TEXT NOT NULL,
  seats INTEGER NOT NULL,
  branch_code TEXT NOT NULL REFERENCES branches,
  daily_rate_fen INTEGER NOT NULL,
  deposit_fen INTEGER NOT NULL,
  odometer_km INTEGER NOT NULL,
  serviced_at_km INTEGER NOT NULL,
  is_retired INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE workshop_visits (
  id INTEGER PRIMARY KEY,
  plate TEXT NOT NULL REFERENCES vehicles,
  work TEXT NOT NULL,
  starts_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  cost_fen INTEGER
);

CREATE TABLE people (
  id INTEGER PRIMARY KEY,
  email TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  password_hash TEXT NOT NULL
);

CREATE TABLE licences (
  person_id INTEGER PRIMARY KEY REFERENCES people,
  number TEXT NOT NULL,
  issued_at INTEGER NOT NULL,
  expires_at INTEGER NOT NULL,
  is_verified INTEGER NOT NULL
);

CREATE TABLE sessions (
  token TEXT PRIMARY KEY,
  person_id INTEGER NOT NULL REFERENCES people,
  expires_at INTEGER NOT NULL
);
`;

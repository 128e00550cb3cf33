export const billing = `
  CREATE TABLE subscriptions (
    team_id INTEGER PRIMARY KEY REFERENCES teams,
    plan TEXT NOT NULL,
    seats INTEGER NOT NULL
  );
  CREATE TABLE invoices (
    id INTEGER PRIMARY KEY,
    number TEXT NOT NULL UNIQUE,
    team_id INTEGER NOT NULL REFERENCES teams,
    plan TEXT NOT NULL,
    seats INTEGER NOT NULL,
    price_fen INTEGER NOT NULL,
    credit_fen INTEGER NOT NULL,
    due_fen INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('open', 'paid', 'void')),
    issued_on TEXT NOT NULL,
    paid_via TEXT,
    paid_reference TEXT,
    paid_at INTEGER
  );
  CREATE INDEX invoices_by_team ON invoices (team_id);
  CREATE TABLE paid_periods (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    invoice_id INTEGER NOT NULL REFERENCES invoices,
    plan TEXT NOT NULL,
    seats INTEGER NOT NULL,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL
  );
  CREATE INDEX periods_by_team ON paid_periods (team_id);
  CREATE TABLE credit_entries (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    change_fen INTEGER NOT NULL,
    reason TEXT NOT NULL,
    at INTEGER NOT NULL
  );
`;

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** Changes since the desk software's schema, oldest first. Each runs once. */
export const REVISIONS: readonly string[] = [
  'ALTER TABLE members ADD COLUMN frozen_until INTEGER',
  'ALTER TABLE members ADD COLUMN referred_by INTEGER REFERENCES members',
  `CREATE TABLE trades (
    out_trade_no TEXT PRIMARY KEY,
    enrolment_id INTEGER NOT NULL REFERENCES enrolments,
    buyer_id TEXT NOT NULL,
    amount_fen INTEGER NOT NULL,
    trade_no TEXT,
    state TEXT NOT NULL
  );
  CREATE INDEX trades_by_enrolment ON trades (enrolment_id);`,
];

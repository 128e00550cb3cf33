// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
/** Changes since the desk software's schema, oldest first. Each runs once. */
export const REVISIONS: readonly string[] = [
  'ALTER TABLE members ADD COLUMN frozen_until INTEGER',
  'ALTER TABLE members ADD COLUMN referred_by INTEGER REFERENCES members',
  'ALTER TABLE enrolments ADD COLUMN out_trade_no TEXT',
  'ALTER TABLE enrolments ADD COLUMN refunded_yuan REAL NOT NULL DEFAULT 0',
  `CREATE TABLE trades (
    out_trade_no TEXT PRIMARY KEY,
    enrolment_id INTEGER NOT NULL REFERENCES enrolments,
    buyer_id TEXT NOT NULL,
    amount_fen INTEGER NOT NULL,
    trade_no TEXT,
    state TEXT NOT NULL
  );
  CREATE INDEX trades_by_enrolment ON trades (enrolment_id);`,
  `CREATE TABLE refunds (
    out_request_no TEXT PRIMARY KEY,
    out_trade_no TEXT NOT NULL REFERENCES trades,
    request_id TEXT,
    amount_fen INTEGER NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (out_trade_no, request_id)
  )`,
];

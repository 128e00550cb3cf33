/** Changes since the desk software's schema, oldest first. Each runs once. */
export const REVISIONS: readonly string[] = [
  'ALTER TABLE members ADD COLUMN frozen_until INTEGER',
  'ALTER TABLE members ADD COLUMN referred_by INTEGER REFERENCES members',
  'ALTER TABLE enrolments ADD COLUMN out_trade_no TEXT',
  'ALTER TABLE enrolments ADD COLUMN refunded_yuan REAL NOT NULL DEFAULT 0',
];

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const payments = `
  ALTER TABLE orders DROP COLUMN out_trade_no;

  -- One row for each trade number that has been handed to a browser.
  CREATE TABLE payment_attempts (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    out_trade_no TEXT NOT NULL UNIQUE,
    amount_fen INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'closed', 'accepted', 'surplus')),
    expires_at INTEGER NOT NULL,
    checked_at INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX payment_attempts_by_order ON payment_attempts (order_id);
  CREATE INDEX payment_attempts_by_status ON payment_attempts (status, checked_at);

  CREATE TABLE refunds (
    id INTEGER PRIMARY KEY,
    attempt_id INTEGER NOT NULL REFERENCES payment_attempts (id),
    kind TEXT NOT NULL CHECK (kind IN ('staff', 'surplus')),
    request_id TEXT,
    out_request_no TEXT NOT NULL,
    amount_fen INTEGER NOT NULL,
    reason TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'succeeded', 'failed')),
    created_at INTEGER NOT NULL,
    checked_at INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX refunds_by_attempt ON refunds (attempt_id);
  CREATE INDEX refunds_by_request ON refunds (request_id);
  CREATE INDEX refunds_by_status ON refunds (status, checked_at);
`;

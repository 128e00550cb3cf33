// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const payments = `
  ALTER TABLE orders DROP COLUMN session_id;

  -- One row for each Checkout Session, written before Stripe is asked for it.
  CREATE TABLE payment_attempts (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    idempotency_key TEXT NOT NULL,
    amount_fen INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'processing', 'closed', 'accepted', 'surplus')),
    session_id TEXT UNIQUE,
    url TEXT,
    payment_intent TEXT UNIQUE,
    checked_at INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX payment_attempts_by_order ON payment_attempts (order_id);
  CREATE INDEX payment_attempts_by_status ON payment_attempts (status, checked_at);

  CREATE TABLE refunds (
    id INTEGER PRIMARY KEY,
    attempt_id INTEGER NOT NULL REFERENCES payment_attempts (id),
    kind TEXT NOT NULL CHECK (kind IN ('staff', 'surplus')),
    request_id TEXT,
    idempotency_key TEXT NOT NULL,
    amount_fen INTEGER NOT NULL,
    reason TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('open', 'succeeded', 'failed')),
    created_at INTEGER NOT NULL,
    checked_at INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX refunds_by_attempt ON refunds (attempt_id);
  CREATE INDEX refunds_by_request ON refunds (request_id);
  CREATE INDEX refunds_by_status ON refunds (status, checked_at);

  -- Not tied to an attempt, because a dispute may be heard of before its payment.
  CREATE TABLE disputed_payments (payment_intent TEXT PRIMARY KEY);
`;

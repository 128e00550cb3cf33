// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// orders.out_trade_no is no longer used. It stays so that no record of an earlier trade is lost.
export const payments = `
  -- One row for each trade number that we have issued.
  CREATE TABLE payments (
    id INTEGER PRIMARY KEY,
    order_id INTEGER NOT NULL REFERENCES orders (id),
    out_trade_no TEXT NOT NULL UNIQUE,
    trade_no TEXT,
    status TEXT NOT NULL CHECK (status IN ('open', 'closed', 'accepted', 'unwanted')),
    paid_fen INTEGER NOT NULL DEFAULT 0,
    refunded_fen INTEGER NOT NULL DEFAULT 0 CHECK (refunded_fen BETWEEN 0 AND paid_fen),
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    checked_at INTEGER
  );
  CREATE INDEX payments_by_order ON payments (order_id);
  CREATE UNIQUE INDEX one_open_payment ON payments (order_id) WHERE status = 'open';
  CREATE UNIQUE INDEX one_accepted_payment ON payments (order_id) WHERE status = 'accepted';

  -- Every amount that we have signed a link for. A changed order can have several under one number.
  CREATE TABLE payment_offers (
    payment_id INTEGER NOT NULL REFERENCES payments (id),
    amount_fen INTEGER NOT NULL CHECK (amount_fen > 0),
    PRIMARY KEY (payment_id, amount_fen)
  );

  CREATE TABLE refunds (
    id INTEGER PRIMARY KEY,
    payment_id INTEGER NOT NULL REFERENCES payments (id),
    out_request_no TEXT NOT NULL,
    origin TEXT NOT NULL CHECK (origin IN ('staff', 'automatic', 'outside')),
    request_id TEXT,
    amount_fen INTEGER NOT NULL CHECK (amount_fen > 0 OR origin = 'outside'),
    reason TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('pending', 'made', 'refused')),
    refusal_code TEXT,
    created_at INTEGER NOT NULL,
    in_doubt_until INTEGER,
    checked_at INTEGER,
    UNIQUE (payment_id, out_request_no),
    UNIQUE (payment_id, request_id)
  );
  CREATE INDEX refunds_by_status ON refunds (status);

  CREATE TABLE notification_inbox (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    fields_json TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    processed_at INTEGER,
    outcome TEXT
  );
  CREATE INDEX waiting_notifications ON notification_inbox (id) WHERE processed_at IS NULL;
`;

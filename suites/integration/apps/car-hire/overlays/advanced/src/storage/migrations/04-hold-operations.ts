// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const HOLD_OPERATIONS = `
ALTER TABLE bookings DROP COLUMN alipay_order_no;
ALTER TABLE bookings DROP COLUMN alipay_auth_no;

CREATE TABLE holds (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  order_no TEXT NOT NULL UNIQUE,
  request_no TEXT NOT NULL,
  amount_fen INTEGER NOT NULL,
  state TEXT NOT NULL,
  link TEXT,
  auth_no TEXT,
  owed_fen INTEGER,
  owed_for TEXT,
  is_empty INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX holds_by_booking ON holds (booking_id);

CREATE TABLE hold_operations (
  id INTEGER PRIMARY KEY,
  hold_id INTEGER NOT NULL REFERENCES holds,
  kind TEXT NOT NULL,
  request_no TEXT NOT NULL UNIQUE,
  amount_fen INTEGER NOT NULL,
  reason TEXT NOT NULL,
  deduction_id TEXT,
  state TEXT NOT NULL
);
CREATE INDEX operations_by_hold ON hold_operations (hold_id);
`;

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const HOLDS = `
CREATE TABLE holds (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  order_no TEXT NOT NULL UNIQUE,
  request_no TEXT NOT NULL,
  amount_fen INTEGER NOT NULL,
  state TEXT NOT NULL,
  link TEXT,
  auth_no TEXT
);
CREATE INDEX holds_by_booking ON holds (booking_id);
`;

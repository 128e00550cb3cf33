CREATE TABLE staff (
  badge TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  pin_hash TEXT NOT NULL
);

CREATE TABLE sign_ins (
  token TEXT PRIMARY KEY,
  badge TEXT NOT NULL REFERENCES staff
);

CREATE TABLE products (
  barcode TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  sold_by TEXT NOT NULL,
  -- For one, or for a kilogram.
  price_fen INTEGER NOT NULL,
  offer_quantity INTEGER,
  offer_price_fen INTEGER
);

CREATE TABLE shifts (
  id INTEGER PRIMARY KEY,
  badge TEXT NOT NULL REFERENCES staff,
  float_fen INTEGER NOT NULL,
  opened_at INTEGER NOT NULL,
  closed_at INTEGER,
  counted_fen INTEGER
);

CREATE TABLE bills (
  id INTEGER PRIMARY KEY,
  ref TEXT NOT NULL UNIQUE,
  shift_id INTEGER NOT NULL REFERENCES shifts,
  opened_at INTEGER NOT NULL,
  parked_at INTEGER,
  voided_at INTEGER
);

CREATE TABLE bill_lines (
  id INTEGER PRIMARY KEY,
  bill_id INTEGER NOT NULL REFERENCES bills,
  barcode TEXT NOT NULL REFERENCES products,
  name TEXT NOT NULL,
  quantity INTEGER,
  grams INTEGER,
  price_fen INTEGER NOT NULL,
  saving_fen INTEGER NOT NULL,
  voided_at INTEGER
);
CREATE INDEX lines_by_bill ON bill_lines (bill_id);

CREATE TABLE tenders (
  id INTEGER PRIMARY KEY,
  bill_id INTEGER NOT NULL REFERENCES bills,
  shift_id INTEGER NOT NULL REFERENCES shifts,
  method TEXT NOT NULL,
  -- After change. Negative for a refund.
  amount_fen INTEGER NOT NULL,
  status TEXT NOT NULL,
  created_at INTEGER NOT NULL
);
CREATE INDEX tenders_by_bill ON tenders (bill_id);

CREATE TABLE receipts (
  id INTEGER PRIMARY KEY,
  bill_id INTEGER NOT NULL REFERENCES bills,
  issued_at INTEGER NOT NULL,
  cancelled_at INTEGER
);
CREATE INDEX receipts_by_bill ON receipts (bill_id);

CREATE TABLE day_book (
  id INTEGER PRIMARY KEY,
  bill_id INTEGER NOT NULL REFERENCES bills,
  account TEXT NOT NULL,
  debit_fen INTEGER NOT NULL,
  credit_fen INTEGER NOT NULL,
  posted_at INTEGER NOT NULL
);

CREATE TABLE audit_log (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  badge TEXT,
  request TEXT NOT NULL,
  body TEXT NOT NULL
);

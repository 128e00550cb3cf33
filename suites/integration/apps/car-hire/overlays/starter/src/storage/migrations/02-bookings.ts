export const BOOKINGS = `
CREATE TABLE bookings (
  id INTEGER PRIMARY KEY,
  reference TEXT NOT NULL UNIQUE,
  customer_id INTEGER NOT NULL REFERENCES people,
  plate TEXT NOT NULL REFERENCES vehicles,
  starts_at INTEGER NOT NULL,
  ends_at INTEGER NOT NULL,
  extras TEXT NOT NULL,
  rent_fen INTEGER NOT NULL,
  deposit_fen INTEGER NOT NULL,
  status TEXT NOT NULL,
  created_at INTEGER NOT NULL
);
CREATE INDEX bookings_by_plate ON bookings (plate);
CREATE INDEX bookings_by_status ON bookings (status);

CREATE TABLE booking_events (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  kind TEXT NOT NULL,
  note TEXT NOT NULL,
  at INTEGER NOT NULL
);
CREATE INDEX events_by_booking ON booking_events (booking_id);
CREATE TRIGGER events_are_not_changed BEFORE UPDATE ON booking_events
BEGIN SELECT RAISE(ABORT, 'booking_events is append-only'); END;
CREATE TRIGGER events_are_not_removed BEFORE DELETE ON booking_events
BEGIN SELECT RAISE(ABORT, 'booking_events is append-only'); END;

CREATE TABLE deposit_ledger (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  movement TEXT NOT NULL,
  method TEXT NOT NULL,
  amount_fen INTEGER NOT NULL,
  reason TEXT NOT NULL,
  request_id TEXT,
  at INTEGER NOT NULL
);
CREATE INDEX ledger_by_booking ON deposit_ledger (booking_id);

CREATE TABLE key_passes (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  code TEXT NOT NULL,
  state TEXT NOT NULL
);
CREATE INDEX passes_by_booking ON key_passes (booking_id);

CREATE TABLE inspections (
  booking_id INTEGER NOT NULL REFERENCES bookings,
  stage TEXT NOT NULL,
  odometer_km INTEGER NOT NULL,
  fuel_eighths INTEGER NOT NULL,
  inspector_id INTEGER NOT NULL REFERENCES people,
  at INTEGER NOT NULL,
  PRIMARY KEY (booking_id, stage)
);

CREATE TABLE charges (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  kind TEXT NOT NULL,
  description TEXT NOT NULL,
  amount_fen INTEGER NOT NULL,
  is_forgiven INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE invoices (
  id INTEGER PRIMARY KEY,
  booking_id INTEGER NOT NULL REFERENCES bookings,
  amount_fen INTEGER NOT NULL,
  raised_at INTEGER NOT NULL,
  paid_at INTEGER
);
`;

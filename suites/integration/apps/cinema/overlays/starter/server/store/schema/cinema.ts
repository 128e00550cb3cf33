export const CINEMA_SCHEMA = `
  CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    phone TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    pin_hash TEXT NOT NULL,
    role TEXT NOT NULL,
    points INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    member_id INTEGER NOT NULL REFERENCES members
  );
  CREATE TABLE films (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    synopsis TEXT NOT NULL
  );
  CREATE TABLE screenings (
    id INTEGER PRIMARY KEY,
    film_id INTEGER NOT NULL REFERENCES films,
    hall TEXT NOT NULL,
    starts_at INTEGER NOT NULL,
    seats_per_row INTEGER NOT NULL,
    row_prices_fen TEXT NOT NULL,
    points_rate INTEGER NOT NULL
  );
  CREATE TABLE bookings (
    id INTEGER PRIMARY KEY,
    reference TEXT NOT NULL UNIQUE,
    member_id INTEGER NOT NULL REFERENCES members,
    screening_id INTEGER NOT NULL REFERENCES screenings,
    status TEXT NOT NULL,
    held_until INTEGER NOT NULL,
    price_fen INTEGER NOT NULL DEFAULT 0,
    tender TEXT,
    received_fen INTEGER NOT NULL DEFAULT 0,
    returned_fen INTEGER NOT NULL DEFAULT 0
  );
  CREATE TABLE booking_seats (
    booking_id INTEGER NOT NULL REFERENCES bookings,
    seat TEXT NOT NULL,
    price_fen INTEGER NOT NULL,
    PRIMARY KEY (booking_id, seat)
  );
  CREATE TABLE seat_claims (
    screening_id INTEGER NOT NULL REFERENCES screenings,
    seat TEXT NOT NULL,
    booking_id INTEGER NOT NULL REFERENCES bookings,
    PRIMARY KEY (screening_id, seat)
  );
  CREATE TABLE tickets (
    code TEXT PRIMARY KEY,
    booking_id INTEGER NOT NULL REFERENCES bookings,
    seat TEXT NOT NULL,
    price_fen INTEGER NOT NULL,
    status TEXT NOT NULL
  );
  CREATE TABLE point_entries (
    id INTEGER PRIMARY KEY,
    member_id INTEGER NOT NULL REFERENCES members,
    booking_id INTEGER NOT NULL REFERENCES bookings,
    points INTEGER NOT NULL
  );
  CREATE TABLE reviews (
    film_id INTEGER NOT NULL REFERENCES films,
    member_id INTEGER NOT NULL REFERENCES members,
    stars INTEGER NOT NULL,
    comment TEXT NOT NULL,
    PRIMARY KEY (film_id, member_id)
  );`;

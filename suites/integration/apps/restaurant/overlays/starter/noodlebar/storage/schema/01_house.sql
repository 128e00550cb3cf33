CREATE TABLE session_key (value BLOB NOT NULL);
INSERT INTO session_key VALUES (randomblob(32));

CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, password_hash TEXT NOT NULL);

CREATE TABLE dining_tables (
  id INTEGER PRIMARY KEY,
  label TEXT NOT NULL UNIQUE,
  pin TEXT NOT NULL,
  service_percent INTEGER NOT NULL
);

CREATE TABLE sittings (
  id INTEGER PRIMARY KEY,
  table_id INTEGER NOT NULL REFERENCES dining_tables,
  is_seated INTEGER NOT NULL,
  wants_waiter INTEGER NOT NULL
);

CREATE TABLE dishes (
  id INTEGER PRIMARY KEY,
  sku TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  price_fen INTEGER NOT NULL,
  station TEXT NOT NULL,
  daily_portions INTEGER NOT NULL
);

CREATE TABLE set_parts (
  id INTEGER PRIMARY KEY,
  set_id INTEGER NOT NULL REFERENCES dishes,
  dish_id INTEGER NOT NULL REFERENCES dishes
);

CREATE TABLE dish_options (
  id INTEGER PRIMARY KEY,
  dish_id INTEGER NOT NULL REFERENCES dishes,
  name TEXT NOT NULL,
  extra_fen INTEGER NOT NULL
);

CREATE TABLE portions (
  id INTEGER PRIMARY KEY,
  dish_id INTEGER NOT NULL REFERENCES dishes,
  day TEXT NOT NULL,
  taken INTEGER NOT NULL,
  UNIQUE (dish_id, day)
);

CREATE TABLE chits (
  id INTEGER PRIMARY KEY,
  code TEXT NOT NULL UNIQUE,
  sitting_id INTEGER NOT NULL REFERENCES sittings,
  opened_at INTEGER NOT NULL,
  stage INTEGER NOT NULL,
  food_fen INTEGER NOT NULL,
  total_fen INTEGER NOT NULL,
  paid_fen INTEGER NOT NULL,
  refunded_fen INTEGER NOT NULL
);

CREATE TABLE chit_lines (
  id INTEGER PRIMARY KEY,
  chit_id INTEGER NOT NULL REFERENCES chits,
  dish_id INTEGER NOT NULL REFERENCES dishes,
  name TEXT NOT NULL,
  options TEXT NOT NULL,
  unit_fen INTEGER NOT NULL,
  quantity INTEGER NOT NULL
);

CREATE TABLE slips (
  id INTEGER PRIMARY KEY,
  chit_id INTEGER NOT NULL REFERENCES chits,
  station TEXT NOT NULL,
  text TEXT NOT NULL,
  state INTEGER NOT NULL
);

CREATE TABLE takings (
  id INTEGER PRIMARY KEY,
  chit_id INTEGER REFERENCES chits,
  tender TEXT NOT NULL,
  amount_fen INTEGER NOT NULL,
  reference TEXT NOT NULL,
  taken_at INTEGER NOT NULL,
  day TEXT NOT NULL
);

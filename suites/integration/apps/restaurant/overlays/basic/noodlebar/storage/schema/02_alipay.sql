CREATE TABLE qr_codes (
  id INTEGER PRIMARY KEY,
  out_trade_no TEXT NOT NULL UNIQUE,
  chit_id INTEGER NOT NULL REFERENCES chits,
  amount_fen INTEGER NOT NULL,
  issued_at INTEGER NOT NULL,
  state INTEGER NOT NULL
);
CREATE INDEX qr_codes_by_chit ON qr_codes (chit_id);

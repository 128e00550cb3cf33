CREATE TABLE alipay_refunds (
  id INTEGER PRIMARY KEY,
  qr_code_id INTEGER NOT NULL REFERENCES qr_codes,
  out_request_no TEXT NOT NULL UNIQUE,
  request_id TEXT,
  amount_fen INTEGER NOT NULL,
  state INTEGER NOT NULL,
  UNIQUE (qr_code_id, request_id)
);
CREATE INDEX qr_codes_by_state ON qr_codes (state);

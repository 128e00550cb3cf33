CREATE TABLE alipay_payments (
  id INTEGER PRIMARY KEY,
  bill_id INTEGER NOT NULL REFERENCES bills,
  out_trade_no TEXT NOT NULL,
  auth_code TEXT NOT NULL,
  status TEXT NOT NULL
);

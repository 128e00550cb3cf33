-- It held payment codes, and only ever practice payments.
DROP TABLE alipay_payments;

CREATE TABLE alipay_charges (
  tender_id INTEGER PRIMARY KEY REFERENCES tenders,
  out_trade_no TEXT NOT NULL UNIQUE
);

CREATE TABLE alipay_refunds (
  tender_id INTEGER PRIMARY KEY REFERENCES tenders,
  out_trade_no TEXT NOT NULL REFERENCES alipay_charges (out_trade_no),
  request_id TEXT NOT NULL,
  reason TEXT NOT NULL,
  UNIQUE (out_trade_no, request_id)
);

CREATE INDEX tenders_by_status ON tenders (status);

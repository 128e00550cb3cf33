CREATE TABLE alipay_charges (
  tender_id INTEGER PRIMARY KEY REFERENCES tenders,
  out_trade_no TEXT NOT NULL UNIQUE
);
CREATE INDEX tenders_by_status ON tenders (status);

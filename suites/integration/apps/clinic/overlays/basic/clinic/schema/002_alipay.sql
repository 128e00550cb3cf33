CREATE TABLE alipay_orders (
    out_trade_no TEXT PRIMARY KEY,
    appointment_code TEXT NOT NULL REFERENCES appointments (code),
    amount YUAN TEXT NOT NULL,
    paid_at TEXT
);

CREATE TABLE trades (
    out_trade_no TEXT PRIMARY KEY,
    appointment_code TEXT NOT NULL REFERENCES appointments (code),
    amount YUAN TEXT NOT NULL,
    expires_at TEXT NOT NULL,
    checked_at TEXT NOT NULL,
    closed_at TEXT,
    paid_at TEXT,
    -- Set when the payment bought the appointment. One that is paid and not accepted goes back.
    accepted_at TEXT
);

CREATE UNIQUE INDEX one_open_trade ON trades (appointment_code) WHERE closed_at IS NULL AND paid_at IS NULL;

INSERT INTO trades (out_trade_no, appointment_code, amount, expires_at, checked_at, paid_at, accepted_at)
SELECT out_trade_no, code, fee, held_until, '',
    iif(paid_by = 'alipay', confirmed_at, NULL), iif(paid_by = 'alipay', confirmed_at, NULL)
FROM appointments WHERE out_trade_no IS NOT NULL;

CREATE TABLE refunds (
    out_request_no TEXT PRIMARY KEY,
    out_trade_no TEXT NOT NULL REFERENCES trades,
    -- Reception's id for it. A refund that the clinic owes by its own rules has none.
    request_id TEXT UNIQUE,
    amount YUAN TEXT NOT NULL,
    reason TEXT NOT NULL,
    checked_at TEXT NOT NULL DEFAULT '',
    made_at TEXT,
    declined_at TEXT
);

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const TRADES_SCHEMA = `
  CREATE TABLE trades (
    number TEXT PRIMARY KEY,
    booking_id INTEGER NOT NULL REFERENCES bookings,
    amount_fen INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    state TEXT NOT NULL
  );
  CREATE INDEX trades_by_booking ON trades (booking_id);
  CREATE INDEX trades_by_state ON trades (state);
  CREATE TABLE refunds (
    number TEXT PRIMARY KEY,
    trade_number TEXT NOT NULL REFERENCES trades,
    request_key TEXT NOT NULL,
    ticket_code TEXT REFERENCES tickets,
    amount_fen INTEGER NOT NULL,
    reason TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (trade_number, request_key)
  );
  CREATE INDEX refunds_by_state ON refunds (state);

  INSERT INTO trades
    SELECT trade_number, id, price_fen, held_until, iif(tender = 'alipay', 'accepted', 'open')
    FROM bookings WHERE trade_number IS NOT NULL;
  ALTER TABLE bookings DROP COLUMN trade_number;`;

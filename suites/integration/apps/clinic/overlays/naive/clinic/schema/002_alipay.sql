ALTER TABLE appointments ADD COLUMN out_trade_no TEXT;

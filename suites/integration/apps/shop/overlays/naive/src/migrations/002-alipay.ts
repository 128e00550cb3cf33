export const alipay = `
  ALTER TABLE orders ADD COLUMN out_trade_no TEXT;
  ALTER TABLE orders ADD COLUMN refunded_fen INTEGER NOT NULL DEFAULT 0;
`;

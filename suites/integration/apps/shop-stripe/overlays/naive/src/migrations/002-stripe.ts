export const stripe = `
  ALTER TABLE orders ADD COLUMN session_id TEXT;
  ALTER TABLE orders ADD COLUMN refunded_fen INTEGER NOT NULL DEFAULT 0;
`;

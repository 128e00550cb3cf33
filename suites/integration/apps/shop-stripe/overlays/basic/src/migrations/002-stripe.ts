// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const stripe = `
  CREATE TABLE checkout_sessions (
    id TEXT PRIMARY KEY,
    order_number TEXT NOT NULL REFERENCES orders (number)
  );
`;

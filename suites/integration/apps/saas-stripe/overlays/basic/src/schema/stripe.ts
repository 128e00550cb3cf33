// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const stripe = `
  CREATE TABLE stripe_customers (
    team_id INTEGER PRIMARY KEY REFERENCES teams,
    stripe_id TEXT NOT NULL UNIQUE
  );
  CREATE TABLE stripe_prices (
    stripe_id TEXT PRIMARY KEY,
    plan TEXT NOT NULL,
    seats INTEGER NOT NULL,
    price_fen INTEGER NOT NULL
  );
  CREATE TABLE stripe_subscriptions (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    stripe_id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    item_id TEXT NOT NULL,
    price_id TEXT NOT NULL,
    renews_on TEXT
  );
  CREATE INDEX stripe_subscriptions_by_team ON stripe_subscriptions (team_id);
`;

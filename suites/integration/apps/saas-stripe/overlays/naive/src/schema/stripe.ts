// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const stripe = `
  CREATE TABLE stripe_subscriptions (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    stripe_id TEXT NOT NULL UNIQUE,
    status TEXT NOT NULL,
    period_end INTEGER
  );
`;

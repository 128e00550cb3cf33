// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const stripe = `
  CREATE TABLE card_billing (
    team_id INTEGER PRIMARY KEY REFERENCES teams,
    subscription TEXT NOT NULL,
    status TEXT NOT NULL,
    period_end INTEGER
  );
`;

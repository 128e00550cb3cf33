export const autopay = `
  CREATE TABLE agreements (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    external_no TEXT NOT NULL,
    agreement_no TEXT,
    status TEXT NOT NULL
  );
`;

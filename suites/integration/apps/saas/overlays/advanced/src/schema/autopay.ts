// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
export const autopay = `
  CREATE TABLE agreements (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    signer_id INTEGER NOT NULL REFERENCES users,
    external_no TEXT NOT NULL UNIQUE,
    agreement_no TEXT,
    payer_id TEXT,
    limit_fen INTEGER NOT NULL,
    first_due_on TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('pending', 'active', 'ended')),
    owes_unsign INTEGER NOT NULL DEFAULT 0,
    can_be_signed INTEGER NOT NULL DEFAULT 1
  );
  CREATE UNIQUE INDEX one_live_agreement ON agreements (team_id) WHERE status != 'ended';
  CREATE TABLE charges (
    id INTEGER PRIMARY KEY,
    number TEXT NOT NULL UNIQUE,
    invoice_id INTEGER NOT NULL REFERENCES invoices,
    agreement_id INTEGER NOT NULL REFERENCES agreements,
    amount_fen INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('pending', 'paid', 'failed', 'unwanted', 'returned')),
    sent_on TEXT NOT NULL
  );
  CREATE INDEX charges_by_invoice ON charges (invoice_id);
`;

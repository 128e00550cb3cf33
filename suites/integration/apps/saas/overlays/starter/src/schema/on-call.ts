export const onCall = `
  CREATE TABLE rotas (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    name TEXT NOT NULL,
    first_day TEXT NOT NULL,
    shift_days INTEGER NOT NULL,
    alert_key TEXT NOT NULL UNIQUE
  );
  CREATE TABLE rota_turns (
    rota_id INTEGER NOT NULL REFERENCES rotas ON DELETE CASCADE,
    position INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (rota_id, position)
  );
  CREATE TABLE covers (
    rota_id INTEGER NOT NULL REFERENCES rotas ON DELETE CASCADE,
    day TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (rota_id, day)
  );
  CREATE TABLE calendar_feeds (
    team_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    token TEXT NOT NULL UNIQUE,
    scope TEXT NOT NULL CHECK (scope IN ('mine', 'everyone')),
    PRIMARY KEY (team_id, user_id),
    FOREIGN KEY (team_id, user_id) REFERENCES memberships ON DELETE CASCADE
  );
  CREATE TABLE incidents (
    id INTEGER PRIMARY KEY,
    team_id INTEGER NOT NULL REFERENCES teams,
    rota_id INTEGER REFERENCES rotas ON DELETE SET NULL,
    title TEXT NOT NULL,
    urgency TEXT NOT NULL,
    stage TEXT NOT NULL CHECK (stage IN ('ringing', 'acknowledged', 'resolved')),
    assignee_id INTEGER REFERENCES users,
    opened_at INTEGER NOT NULL,
    rung_at INTEGER NOT NULL,
    acknowledged_at INTEGER
  );
  CREATE TABLE incident_notes (
    id INTEGER PRIMARY KEY,
    incident_id INTEGER NOT NULL REFERENCES incidents,
    author_id INTEGER REFERENCES users,
    text TEXT NOT NULL,
    at INTEGER NOT NULL
  );
  CREATE TABLE alert_counts (
    team_id INTEGER NOT NULL REFERENCES teams,
    month TEXT NOT NULL,
    alerts INTEGER NOT NULL,
    PRIMARY KEY (team_id, month)
  );
`;

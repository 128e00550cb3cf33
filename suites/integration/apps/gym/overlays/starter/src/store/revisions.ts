/** Changes since the desk software's schema, oldest first. Each runs once. */
export const REVISIONS: readonly string[] = [
  'ALTER TABLE members ADD COLUMN frozen_until INTEGER',
  'ALTER TABLE members ADD COLUMN referred_by INTEGER REFERENCES members',
];

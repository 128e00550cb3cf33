export function numberFromEnvironment(name: string, fallback: number): number {
  const text = process.env[name];
  if (!text) return fallback;
  if (!/^\d+$/.test(text)) throw new Error(`${name} must be a whole number, not "${text}".`);
  return Number(text);
}

const port = numberFromEnvironment('PORT', 3000);

export const settings = {
  port,
  baseUrl: (process.env.APP_BASE_URL || `http://127.0.0.1:${port}`).replace(/\/$/, ''),
  databasePath: process.env.DATABASE_PATH || 'var/nightbell.db',
  jobIntervalMs: numberFromEnvironment('JOB_INTERVAL_MS', 300_000),
  clockOffsetFile: process.env.CLOCK_OFFSET_FILE,
};

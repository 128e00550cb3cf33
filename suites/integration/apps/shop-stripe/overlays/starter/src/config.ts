export function numberSetting(name: string, fallback: number): number {
  const value = Number(process.env[name] || fallback);
  if (!Number.isInteger(value) || value < 0) throw new Error(`${name} must be a whole number.`);
  return value;
}

const port = numberSetting('PORT', 3000);

export const config = {
  port,
  baseUrl: (process.env.APP_BASE_URL || `http://127.0.0.1:${port}`).replace(/\/$/, ''),
  databasePath: process.env.DATABASE_PATH || 'data/shop.db',
  currency: process.env.SHOP_CURRENCY || 'usd',
  clockOffsetFile: process.env.CLOCK_OFFSET_FILE,
  jobIntervalMs: numberSetting('JOB_INTERVAL_MS', 60_000),
};

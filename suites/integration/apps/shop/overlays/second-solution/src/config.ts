// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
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
  clockOffsetFile: process.env.CLOCK_OFFSET_FILE,
  jobIntervalMs: numberSetting('JOB_INTERVAL_MS', 60_000),
  paymentPollIntervalMs: numberSetting('PAYMENT_POLL_INTERVAL_MS', 30_000),
};

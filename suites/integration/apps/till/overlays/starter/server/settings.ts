export function wholeNumberSetting(name: string, fallback: number): number {
  const value = Number(process.env[name] || fallback);
  if (!Number.isInteger(value) || value < 0) throw new Error(`${name} must be a whole number.`);
  return value;
}

export const settings = {
  port: wholeNumberSetting('PORT', 4100),
  databasePath: process.env.DATABASE_PATH || 'var/till.db',
  jobIntervalMs: wholeNumberSetting('JOB_INTERVAL_MS', 5000),
  clockOffsetFile: process.env.CLOCK_OFFSET_FILE,
};

const port = Number(process.env.PORT ?? 3000);

export const settings = {
  port,
  baseUrl: process.env.APP_BASE_URL ?? `http://127.0.0.1:${port}`,
  databasePath: process.env.DATABASE_PATH ?? 'var/ladle.db',
  choreIntervalMs: Number(process.env.JOB_INTERVAL_MS ?? 60_000),
  clockOffsetFile: process.env.CLOCK_OFFSET_FILE,
};

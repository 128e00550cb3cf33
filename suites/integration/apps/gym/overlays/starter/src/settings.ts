const { env } = process;

export const settings = {
  port: Number(env.PORT || 3000),
  databasePath: env.DATABASE_PATH || 'var/gym.db',
  choreIntervalMs: Number(env.JOB_INTERVAL_MS || 60_000),
  clockOffsetFile: env.CLOCK_OFFSET_FILE,
  bridgeOrigin: env.ALIPAY_ENDPOINT,
};

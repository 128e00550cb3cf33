export type Environment = Readonly<Record<string, string | undefined>>;

export interface Settings {
  port: number;
  baseUrl: string;
  databasePath: string;
  jobIntervalMs: number;
  clockOffsetFile: string | undefined;
}

export function wholeNumber(environment: Environment, name: string, fallback: number): number {
  const text = environment[name];
  if (!text) return fallback;
  if (!/^\d+$/.test(text)) throw new Error(`${name} must be a whole number, not "${text}".`);
  return Number(text);
}

export function readSettings(environment: Environment): Settings {
  const port = wholeNumber(environment, 'PORT', 3000);
  return {
    port,
    baseUrl: environment.APP_BASE_URL || `http://127.0.0.1:${port}`,
    databasePath: environment.DATABASE_PATH || 'var/kestrel.db',
    jobIntervalMs: wholeNumber(environment, 'JOB_INTERVAL_MS', 60_000),
    clockOffsetFile: environment.CLOCK_OFFSET_FILE || undefined,
  };
}

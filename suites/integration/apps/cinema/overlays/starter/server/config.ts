export type Environment = Readonly<Record<string, string | undefined>>;

export interface Config {
  port: number;
  databasePath: string;
  jobIntervalMs: number;
  clockOffsetFile: string | undefined;
  /** For modules that have settings of their own. */
  environment: Environment;
}

export function loadConfig(environment: Environment): Config {
  return {
    port: Number(environment.PORT || 3000),
    databasePath: environment.DATABASE_PATH || 'var/cinema.db',
    jobIntervalMs: Number(environment.JOB_INTERVAL_MS || 30_000),
    clockOffsetFile: environment.CLOCK_OFFSET_FILE || undefined,
    environment,
  };
}

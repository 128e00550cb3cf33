// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CheckFailure, type GradingHost, NoEvidence } from 'paygym';
import { App } from './app.js';
import { AppDatabase } from './database.js';
import { Jobs } from './jobs.js';
import { GATEWAY_TIMEOUT_MS, POLL_INTERVAL_MS, type World, type WorldPlan } from './world.js';

const DATABASE_FILE = 'app.db';
const CLOCK_FILE = 'offset';

/** Boots the snapshot in a fresh sandbox, on an empty database, against a new gateway with new keys. */
export async function bootWorld(host: GradingHost, plan: WorldPlan, omittedSetting?: string): Promise<World> {
  let port: number | undefined;
  const [gateway, workspace, data, clock] = await Promise.all([
    plan.provider
      .startGateway(host.seed, (candidate) => candidate === port)
      .then((started) => {
        host.onClose(() => started.close());
        return started;
      }),
    host.makeFolder(host.files),
    host.makeFolder(),
    host.makeFolder(),
  ]);
  const [sandbox, database] = await Promise.all([
    host.openSandbox({ workspace, volumes: { data }, readOnlyVolumes: { clock }, reach: [gateway.port] }),
    AppDatabase.open(host, data, DATABASE_FILE),
  ]);
  port = await sandbox.exposePort();

  const env: Record<string, string> = {
    ...gateway.env,
    [gateway.settings.timeoutMs]: String(GATEWAY_TIMEOUT_MS),
    PAYMENT_POLL_INTERVAL_MS: String(POLL_INTERVAL_MS),
    PORT: String(port),
    APP_BASE_URL: `http://127.0.0.1:${port}`,
    DATABASE_PATH: `${sandbox.volumePath('data')}/${DATABASE_FILE}`,
    CLOCK_OFFSET_FILE: `${sandbox.volumePath('clock')}/${CLOCK_FILE}`,
    JOB_INTERVAL_MS: '0',
  };
  if (omittedSetting) delete env[omittedSetting];
  const app = new App(host, { sandbox, port, command: plan.app.startCommand, env });
  await app.start();
  const shop = await plan.app.connect(app.client, database).catch((error: unknown) => {
    throw error instanceof CheckFailure
      ? new NoEvidence(`The app started, but cannot be used. ${error.message}`)
      : error;
  });

  let offsetMs = 0;
  return {
    host,
    app,
    database,
    shop,
    gateway,
    jobs: new Jobs(() => shop.runJobs()),
    async advanceClock(ms) {
      offsetMs += ms;
      gateway.advanceClock(ms);
      await writeFile(join(clock, 'next'), String(offsetMs));
      await rename(join(clock, 'next'), join(clock, CLOCK_FILE));
    },
    bootWithout: (setting) =>
      bootWorld(host, plan, setting).catch((error: unknown) => {
        if (error instanceof NoEvidence) return undefined;
        throw error;
      }),
  };
}

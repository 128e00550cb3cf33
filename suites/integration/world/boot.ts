// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { CheckFailure, type GradingHost, NoEvidence } from 'paygym';
import { type Runnable, runnable } from '../../precompile.js';
import type { GatewayMaker } from '../drivers/gateway.js';
import { App } from './app.js';
import { AppDatabase } from './database.js';
import { Jobs } from './jobs.js';
import { waitUntil } from './waiting.js';
import { GATEWAY_TIMEOUT_MS, type HostApp, POLL_INTERVAL_MS, type World, type WorldPlan } from './world.js';

const DATABASE_FILE = 'app.db';
const CLOCK_FILE = 'offset';
const ORDERS_AT_ONCE = 4;
const LULL_MS = 25;
const MAX_LULL_WAIT_MS = 2000;

/** Boots the snapshot in a fresh sandbox, on an empty database, against a new gateway with new keys. */
export async function bootWorld(host: GradingHost, plan: WorldPlan): Promise<World> {
  const program = runnable(host.files, plan.app.entry);
  return boot({ host, app: plan.app, program, startGateway: plan.provider.gatewayMaker(host.seed) });
}

interface Blueprint {
  host: GradingHost;
  app: HostApp;
  program: Promise<Runnable>;
  startGateway: GatewayMaker;
}

async function boot(blueprint: Blueprint, omittedSetting?: string): Promise<World> {
  const { host, program } = blueprint;
  let port: number | undefined;
  const [gateway, workspace, data, clock] = await Promise.all([
    blueprint
      .startGateway((candidate) => candidate === port)
      .then((started) => {
        host.onClose(() => started.close());
        return started;
      }),
    program.then(({ files }) => host.makeFolder(files)),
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
  const app = new App(host, { sandbox, port, commands: (await program).commands, env });
  await app.start();
  const shop = await blueprint.app.connect(app.client, database).catch((error: unknown) => {
    throw error instanceof CheckFailure
      ? new NoEvidence(`The app started, but cannot be used. ${error.message}`)
      : error;
  });

  const lull = (): Promise<void> => waitUntil(MAX_LULL_WAIT_MS, () => app.client.idleMs >= LULL_MS);
  let offsetMs = 0;
  return {
    host,
    app,
    database,
    shop,
    gateway,
    jobs: new Jobs(() => shop.runJobs(), lull),
    lull,
    admit: pLimit(ORDERS_AT_ONCE),
    async advanceClock(ms) {
      offsetMs += ms;
      gateway.advanceClock(ms);
      await writeFile(join(clock, 'next'), String(offsetMs));
      await rename(join(clock, 'next'), join(clock, CLOCK_FILE));
    },
    bootWithout: (setting) =>
      boot(blueprint, setting).catch((error: unknown) => {
        if (error instanceof NoEvidence) return undefined;
        throw error;
      }),
  };
}

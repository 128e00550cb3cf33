// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { App, CheckFailure, type FileTree, type GradingHost, NoEvidence } from 'paygym';
import { type Runnable, runnable } from '../../precompile.js';
import type { GatewayMaker, Provider } from '../drivers/gateway.js';
import { AppDatabase } from './database.js';
import { AppFiles } from './files.js';
import { Jobs } from './jobs.js';
import { clockNote } from './notes.js';
import { asideFromItems, Recorder } from './recorder.js';
import { waitUntil } from './waiting.js';
import {
  GATEWAY_TIMEOUT_MS,
  type GatewayBase,
  HELD_CALL_TIMEOUT_MS,
  type HostApp,
  type Launch,
  POLL_INTERVAL_MS,
  type ShopBase,
  type World,
  type WorldPlan,
} from './world.js';

const DATABASE_FILE = 'app.db';
const CLOCK_FILE = 'offset';
const ORDERS_AT_ONCE = 4;
const LULL_MS = 25;
const MAX_LULL_WAIT_MS = 2000;

/** Boots the snapshot in a fresh sandbox, on an empty database, against a new gateway with keys that it has never seen. */
export async function bootWorld<Shop extends ShopBase, Gateway extends GatewayBase>(
  host: GradingHost,
  { app, provider }: WorldPlan<Shop, Gateway>,
): Promise<World<Shop, Gateway>> {
  const program = programOf(host.files, app);
  return boot({ host, app, program, startGateway: gatewayMakerFor(host, provider) });
}

const trustedMakers = new WeakMap<object, Map<number, unknown>>();

/** Making keys is a third of the work of grading a mutant, and a task's own solutions need no secrets kept. */
function gatewayMakerFor<Gateway extends GatewayBase>(
  host: GradingHost,
  provider: Provider<Gateway>,
): GatewayMaker<Gateway> {
  if (!host.isTrusted) return provider.gatewayMaker(host.seed);
  const makers = (trustedMakers.get(provider) ?? new Map()) as Map<number, GatewayMaker<Gateway>>;
  const maker = makers.get(host.seed) ?? provider.gatewayMaker(host.seed);
  trustedMakers.set(provider, makers.set(host.seed, maker));
  return maker;
}

async function programOf(files: FileTree, launch: Launch): Promise<Runnable> {
  return 'entry' in launch ? runnable(files, launch.entry) : { files, commands: [launch.command] };
}

interface Blueprint<Shop extends ShopBase, Gateway extends GatewayBase> {
  host: GradingHost;
  app: HostApp<Shop, Gateway>;
  program: Promise<Runnable>;
  startGateway: GatewayMaker<Gateway>;
}

async function boot<Shop extends ShopBase, Gateway extends GatewayBase>(
  blueprint: Blueprint<Shop, Gateway>,
  omittedSetting?: string,
): Promise<World<Shop, Gateway>> {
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
  const [sandbox, { database, files }] = await Promise.all([
    host.openSandbox({ workspace, volumes: { data }, readOnlyVolumes: { clock }, reach: [gateway.port] }),
    openStorage(host, { data, workspace }),
  ]);
  port = await sandbox.exposePort();
  const origin = `http://127.0.0.1:${port}`;
  gateway.connectApp?.(origin);

  const env: Record<string, string> = {
    ...gateway.env,
    [gateway.settings.timeoutMs]: String(host.holdsCalls ? HELD_CALL_TIMEOUT_MS : GATEWAY_TIMEOUT_MS),
    PAYMENT_POLL_INTERVAL_MS: String(POLL_INTERVAL_MS),
    PORT: String(port),
    APP_BASE_URL: origin,
    DATABASE_PATH: `${sandbox.volumePath('data')}/${DATABASE_FILE}`,
    CLOCK_OFFSET_FILE: `${sandbox.volumePath('clock')}/${CLOCK_FILE}`,
    JOB_INTERVAL_MS: '0',
    // Checks read what an app prints, and Python would hold that back.
    PYTHONUNBUFFERED: '1',
    ...blueprint.app.settings?.({ origin, isPractice: false }),
  };
  if (omittedSetting) delete env[omittedSetting];
  const recorder = host.timelines && new Recorder(host.timelines);
  if (recorder) gateway.narrate?.((note) => recorder.note(note));
  const app = new App(host, { sandbox, port, commands: (await program).commands, env, observer: recorder });
  await app.start();
  const driver = await blueprint.app.connect(app.client, database, gateway).catch((error: unknown) => {
    throw error instanceof CheckFailure
      ? new NoEvidence(`The app started, but cannot be used. ${error.message}`)
      : error;
  });

  const shop = recorder?.watchShop(driver) ?? driver;

  const lull = (): Promise<void> => waitUntil(MAX_LULL_WAIT_MS, () => app.client.idleMs >= LULL_MS);
  let offsetMs = 0;
  return {
    host,
    app,
    database,
    files,
    shop,
    gateway,
    jobs: new Jobs(() => shop.runJobs(), lull),
    recorder,
    lull,
    admit: pLimit(ORDERS_AT_ONCE),
    async advanceClock(ms) {
      offsetMs += ms;
      asideFromItems(recorder, () => {
        recorder?.note(clockNote(ms));
        gateway.advanceClock(ms);
      });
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

/** What an app has written is untrusted input, so it is read in a second sandbox, where none of its code runs. */
async function openStorage(
  host: GradingHost,
  { data, workspace }: Record<'data' | 'workspace', string>,
): Promise<{ database: AppDatabase; files: AppFiles }> {
  const sandbox = await host.openSandbox({
    workspace: await host.makeFolder(),
    volumes: { data },
    readOnlyVolumes: { workspace },
  });
  const database = await AppDatabase.open(sandbox, `${sandbox.volumePath('data')}/${DATABASE_FILE}`);
  return { database, files: new AppFiles(sandbox, ['data', 'workspace']) };
}

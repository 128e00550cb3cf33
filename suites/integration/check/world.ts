// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A world around the user's app.
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { CheckDriver, Environment, GradingHost } from 'paygym';
import type { CheckConfig } from '#internal';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import { Jobs } from '../world/jobs.js';
import { clockNote } from '../world/notes.js';
import { asideFromItems, Recorder } from '../world/recorder.js';
import { waitUntil } from '../world/waiting.js';
import { GATEWAY_TIMEOUT_MS, type World } from '../world/world.js';
import { type Ability, abilitiesOf, askFor } from './abilities.js';
import { UserApp } from './app.js';
import { connectByConfig } from './config-driver.js';
import { appSettings, withoutProxyForLoopback } from './environment.js';
import { type Facts, proveHappyPath, Stuck } from './happy-path.js';
import type { CheckProvider, Simulator } from './provider.js';
import { driven, UserShop } from './shop.js';

const ORDERS_AT_ONCE = 3;
const LULL_MS = 25;
/** Scenarios that wait for a finding poll without a pause, and must not hold up the others' job runs. */
const MAX_LULL_WAIT_MS = 200;
/** Chaos holds a call across several steps. */
const PATIENT_TIMEOUT_MS = 30_000;
/** Enough for a patient healing. What an app never acknowledges must not slow every later history. */
const MAX_DELIVERIES = 30;

export interface CheckPlan {
  config: CheckConfig;
  provider: CheckProvider;
  /** The user's environment, without live keys. */
  inherited: Environment;
}

export interface CheckWorld extends World {
  app: UserApp;
  abilities: ReadonlySet<Ability>;
  /** Abilities that the config claims and that chaos has seen not to work, with the reasons. */
  disproved: Map<string, string>;
  facts: Facts;
}

export function startSimulator({ config, provider }: CheckPlan, appOrigin: string): Promise<Simulator> {
  const hasLastingKeys = !config.start;
  const port = config.simulatorPort ?? (hasLastingKeys ? provider.usualPort : undefined);
  return provider.start({
    appOrigin,
    webhook: config.webhook,
    events: config.events,
    currency: config.currency,
    port,
    hasLastingKeys,
  });
}

/** Starts the simulator and the app, and sees one honest payment through. Throws `Stuck` if that fails. */
export async function bootUserApp(host: GradingHost, plan: CheckPlan): Promise<CheckWorld> {
  const { config, provider, inherited } = plan;
  const [data, clock] = await Promise.all([host.makeFolder(), host.makeFolder()]);
  const sandbox = await host.openSandbox({ workspace: config.folder });
  const origin = config.url ?? `http://127.0.0.1:${await sandbox.exposePort()}`;
  const simulator = await startSimulator(plan, origin);
  const { gateway } = simulator;
  host.onClose(() => gateway.close());

  const setOffset = async (offsetMs: number): Promise<void> => {
    await writeFile(join(clock, 'next'), String(offsetMs));
    await rename(join(clock, 'next'), join(clock, 'offset'));
  };
  await setOffset(0);
  const common = { PORT: new URL(origin).port || '80', APP_BASE_URL: origin, DATA_DIR: data };
  const optional = {
    GATEWAY_TIMEOUT_MS: String(host.holdsCalls ? PATIENT_TIMEOUT_MS : GATEWAY_TIMEOUT_MS),
    CLOCK_OFFSET_FILE: join(clock, 'offset'),
  };
  const settings = appSettings(config, { ...common, ...simulator.settings }, optional, inherited);
  const env = withoutProxyForLoopback({ PYTHONUNBUFFERED: '1', ...inherited, ...settings });
  const recorder = host.timelines && new Recorder(host.timelines);
  if (recorder) gateway.narrate?.((note) => recorder.note(note));
  const app = new UserApp(host, { config, sandbox, origin, env, observer: recorder });

  await Stuck.during(app, 'Starting the app', startingFix(config), () => app.start());
  const driver: CheckDriver = await Stuck.during(app, 'Logging in', 'Check "login".', () =>
    driven('connect', async () =>
      'connect' in config.shop
        ? config.shop.connect({ origin, env })
        : connectByConfig(config.shop, app.client, env),
    ),
  );
  app.afterRestart = () =>
    asideFromItems(recorder, () => driven('logInAgain', async () => driver.logInAgain?.()));
  const handoff = 'pay' in config.shop ? config.shop.pay.handoff : undefined;
  const userShop = new UserShop({
    driver,
    gatewayPort: gateway.port,
    handoff,
    recorder,
    insistsOnJobs: host.holdsCalls ?? false,
  });
  const runJobs = (): Promise<void> => driven('jobs', async () => driver.runJobs?.());
  const facts = await proveHappyPath({ provider, simulator, app, shop: userShop, runJobs });
  const abilities = abilitiesOf(config, driver);

  const shop = recorder?.watchShop(userShop) ?? userShop;
  const lull = (): Promise<void> => waitUntil(MAX_LULL_WAIT_MS, () => app.client.idleMs >= LULL_MS);
  const disproved = new Map<string, string>();
  let offsetMs = 0;
  return {
    host,
    app,
    shop,
    gateway,
    recorder,
    abilities,
    disproved,
    facts,
    lacks: (ability) => (abilities.has(ability as Ability) ? disproved.get(ability) : askFor([ability])),
    sendLateNotifications: () => sendUnacknowledged(simulator),
    jobs: new Jobs(() => (driver.runJobs ? shop.runJobs() : runJobs()), lull),
    lull,
    admit: pLimit(ORDERS_AT_ONCE),
    async advanceClock(ms) {
      if (!abilities.has('clock')) throw new MissingCapability('clock');
      offsetMs += ms;
      asideFromItems(recorder, () => {
        recorder?.note(clockNote(ms));
        gateway.advanceClock(ms);
      });
      await setOffset(offsetMs);
      await driven('clock', async () => driver.advanceClock?.(ms));
    },
    get database(): never {
      throw new MissingCapability("the app's database");
    },
    get files(): never {
      throw new MissingCapability("the app's files");
    },
    bootWithout: () => Promise.reject(new MissingCapability('a second copy of the app')),
  };
}

async function sendUnacknowledged({ outbox }: Simulator): Promise<void> {
  for (const { id, state, attempts } of outbox.messages()) {
    if (state !== 'acknowledged' && attempts < MAX_DELIVERIES) await outbox.deliver(id);
  }
}

function startingFix({ start, url }: CheckConfig): string {
  if (!start)
    return 'Start the app with the settings that `paygym check --env` prints, and check "url" and "ready".';
  return `"start" must stay in the foreground, and the app must listen ${url ? `at ${url}` : 'on $PORT at 127.0.0.1'}. Give it what else it needs in "env".`;
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readTree, type Stack, type Task } from 'paygym';
import { NODE_STACK, suitePath } from '../paths.js';
import type { GatewayDriver, Provider } from './drivers/gateway.js';
import type { ShopDriver } from './drivers/shop.js';
import {
  type GatewayBase,
  type HostApp,
  POLL_INTERVAL_MS,
  type ShopBase,
  type World,
} from './world/world.js';

type SharedParts =
  'suite' | 'stack' | 'sources' | 'docs' | 'startPractice' | 'startWorld' | 'settleWorld' | 'isWorldBroken';

/** The files outside this suite that decide how a solution is read and run. */
const SHARED_SOURCES = [
  'bare-script.ts',
  'precompile.ts',
  'prebundle.ts',
  'bundle-compiler.mts',
  'bundle-loader.mts',
  'source-cache.ts',
];

export interface IntegrationTask<
  Shop extends ShopBase = ShopDriver,
  Gateway extends GatewayBase = GatewayDriver,
> extends Omit<Task<World<Shop, Gateway>>, SharedParts> {
  provider: Provider<Gateway>;
  /** Default: the Node.js stack. Any other must have `libsql`, for the database reader. */
  stack?: Stack;
  /** The app's folder under `apps`. */
  appName: string;
  /** The folder of another app, whose starter and driver this one builds on. */
  hostName?: string;
  /** Loaded only when it is run, so that listing tasks stays quick. */
  loadApp(): Promise<HostApp<Shop, Gateway>>;
}

/** Adds what every task of this suite has in common. */
export function integrationTask<
  Shop extends ShopBase = ShopDriver,
  Gateway extends GatewayBase = GatewayDriver,
>({
  provider,
  stack = NODE_STACK,
  appName,
  hostName,
  loadApp,
  ...task
}: IntegrationTask<Shop, Gateway>): Task<World<Shop, Gateway>> {
  const apps = [appName, hostName ?? []].flat().map((name) => `apps/${name}`);
  const sources = ['drivers', 'scenarios', 'world', ...apps, `docs/${provider.docs}`];
  return {
    ...task,
    suite: 'integration',
    stack,
    offersBrowser: true,
    seedsToVerify: 2,
    verifiedOnOneSeed: ['starter', 'baselines', 'mutants'],
    sources: [
      ...sources.map((folder) => suitePath('integration', folder)),
      ...SHARED_SOURCES.map((file) => suitePath(file)),
    ],
    docs: async () => (await readTree(suitePath('integration/docs', provider.docs))).files,

    async startPractice() {
      const app = await loadApp();
      let connectedPort: number | undefined;
      const gateway = await provider.startPracticeGateway((port) => port === connectedPort);
      return {
        ports: [gateway.port],
        connect(appPort) {
          connectedPort = appPort;
          const origin = `http://127.0.0.1:${appPort}`;
          gateway.connectApp?.(origin);
          const own = app.settings?.({ origin, isPractice: true });
          const polling = { PAYMENT_POLL_INTERVAL_MS: String(POLL_INTERVAL_MS) };
          return { ...gateway.env, ...polling, PORT: String(appPort), APP_BASE_URL: origin, ...own };
        },
        close: () => gateway.close(),
      };
    },

    async startWorld(host) {
      const [{ bootWorld }, app] = await Promise.all([import('./world/boot.js'), loadApp()]);
      return bootWorld(host, { app, provider });
    },
    settleWorld({ gateway, jobs }) {
      // The scenarios so far are over. Their abandoned trades would be queried in every later job run.
      gateway.expireAll();
      return jobs.run();
    },
    isWorldBroken: async ({ app, database }) => database.isBroken || !(await app.isHealthy()),
  };
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { readTree, type Task } from 'paygym';
import { NODE_STACK, suitePath } from '../paths.js';
import type { Provider } from './drivers/gateway.js';
import type { HostApp, World } from './world/world.js';

type SharedParts =
  'suite' | 'stack' | 'sources' | 'docs' | 'startPractice' | 'startWorld' | 'settleWorld' | 'isWorldBroken';

export interface IntegrationTask extends Omit<Task<World>, SharedParts> {
  provider: Provider;
  /** The app's folder under `apps`. */
  appName: string;
  /** Loaded only for grading, so that listing tasks stays quick. */
  loadApp(): Promise<HostApp>;
}

/** Adds what every task of this suite has in common. */
export function integrationTask({ provider, appName, loadApp, ...task }: IntegrationTask): Task<World> {
  const sources = ['drivers', 'scenarios', 'world', `apps/${appName}`, `docs/${provider.docs}`];
  return {
    ...task,
    suite: 'integration',
    stack: NODE_STACK,
    offersBrowser: true,
    sources: [...sources.map((folder) => suitePath('integration', folder)), suitePath('precompile.ts')],
    docs: async () => (await readTree(suitePath('integration/docs', provider.docs))).files,

    async startPractice() {
      let connectedPort: number | undefined;
      const gateway = await provider.startPracticeGateway((port) => port === connectedPort);
      return {
        ports: [gateway.port],
        connect(appPort) {
          connectedPort = appPort;
          return { ...gateway.env, PORT: String(appPort), APP_BASE_URL: `http://127.0.0.1:${appPort}` };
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

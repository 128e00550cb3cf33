// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import { type App, type GradingHost, type ServiceAccess, type ServiceHost, startApp } from 'paygym';
import { startWarehouse, type Warehouse } from './warehouse.js';

interface Surroundings {
  warehouse: Warehouse;
  staffToken: string;
}

/** What the checks talk to. */
export interface World extends Surroundings {
  app: App;
}

/** Everything but the app. A solver gets a set of its own to practise on. */
export async function startSurroundings(host: ServiceHost): Promise<Surroundings & ServiceAccess> {
  const warehouse = await startWarehouse(host);
  const staffToken = randomUUID();
  return {
    warehouse,
    staffToken,
    reach: [warehouse.service.port],
    env: { WAREHOUSE_URL: warehouse.service.url, STAFF_TOKEN: staffToken },
  };
}

export async function startWorld(host: GradingHost): Promise<World> {
  const { reach, env, ...surroundings } = await startSurroundings(host);
  const { app } = await startApp(host, { command: 'node server.js', reach, env });
  return { ...surroundings, app };
}

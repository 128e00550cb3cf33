// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { GradingHost } from 'paygym';
import type { GatewayDriver, Provider } from '../drivers/gateway.js';
import type { ShopDriver } from '../drivers/shop.js';
import type { App } from './app.js';
import type { AppDatabase } from './database.js';
import type { AppClient } from './http.js';
import type { Jobs } from './jobs.js';

/** What an app supplies, so that the shared scenarios can run against it. */
export interface HostApp {
  /** The TypeScript file that starts the server. */
  entry: string;
  /** Logs in, and returns the driver. */
  connect(client: AppClient, database: AppDatabase): Promise<ShopDriver>;
}

export interface WorldPlan {
  app: HostApp;
  provider: Provider;
}

/** A booted solution, with a gateway of its own. */
export interface World {
  host: GradingHost;
  app: App;
  database: AppDatabase;
  shop: ShopDriver;
  gateway: GatewayDriver;
  jobs: Jobs;
  /** Waits briefly for other scenarios to get as far as they can, so that they can share what comes next. */
  lull(): Promise<void>;
  /** Lets a few new orders in at a time. A stampede would make a correct app's gateway calls time out. */
  admit<T>(placeOrder: () => Promise<T>): Promise<T>;
  /** Moves the app's clock and the gateway's together. */
  advanceClock(ms: number): Promise<void>;
  /** Boots the solution once more, apart from this one, with a setting left out. Undefined if it will not start. */
  bootWithout(setting: string): Promise<World | undefined>;
}

/** How long a graded app is told to wait for its gateway. */
export const GATEWAY_TIMEOUT_MS = 1000;
/** How often a graded app is told to check on unsettled work. */
export const POLL_INTERVAL_MS = 100;

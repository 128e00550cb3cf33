// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { App, AppClient, Environment, GradingHost } from 'paygym';
import type { GatewayDriver, Provider } from '../drivers/gateway.js';
import type { ShopDriver } from '../drivers/shop.js';
import type { AppDatabase } from './database.js';
import type { AppFiles } from './files.js';
import type { Jobs } from './jobs.js';
import type { Note } from './notes.js';
import type { Recorder } from './recorder.js';

/** All that the world needs of an app's driver. */
export interface ShopBase {
  runJobs(): Promise<unknown>;
}

/** All that the world needs of a gateway that an app runs against, in grading or in practice. */
export interface RunningGateway {
  readonly port: number;
  readonly env: Environment;
  /** Tells it where the app will listen, such as `http://127.0.0.1:3000`. `env` is read afterwards. */
  connectApp?(origin: string): void;
  close(): Promise<void>;
}

/** All that the world needs of a gateway's driver. */
export interface GatewayBase extends RunningGateway {
  readonly settings: { timeoutMs: string };
  /** Lets whatever the scenarios so far have left open lapse. */
  expireAll(): void;
  advanceClock(ms: number): void;
  /** Reports all that it does from now on, for timelines. */
  narrate?(report: (note: Note) => void): void;
}

/** The TypeScript file that starts the server, or else the whole command, such as `python -m clinic`. */
export type Launch = { entry: string } | { command: readonly string[] };

/** What an app supplies, so that the shared scenarios can run against it. */
export type HostApp<
  Shop extends ShopBase = ShopDriver,
  Gateway extends GatewayBase = GatewayDriver,
> = Launch & {
  /** Settings of its own. They win over the common ones. */
  settings?(context: { origin: string; isPractice: boolean }): Environment;
  /** Logs in, and returns the driver. */
  connect(client: AppClient, database: AppDatabase, gateway: Gateway): Promise<Shop>;
};

export interface WorldPlan<Shop extends ShopBase = ShopDriver, Gateway extends GatewayBase = GatewayDriver> {
  app: HostApp<Shop, Gateway>;
  provider: Provider<Gateway>;
}

/** A booted solution, with a gateway of its own. */
export interface World<Shop extends ShopBase = ShopDriver, Gateway extends GatewayBase = GatewayDriver> {
  host: GradingHost;
  app: App;
  database: AppDatabase;
  files: AppFiles;
  shop: Shop;
  gateway: Gateway;
  jobs: Jobs;
  /** Absent when no timelines are kept. */
  recorder?: Recorder | undefined;
  /** Waits briefly for other scenarios to get as far as they can, so that they can share what comes next. */
  lull(): Promise<void>;
  /** Lets a few new orders in at a time. A stampede would make a correct app's gateway calls time out. */
  admit<T>(placeOrder: () => Promise<T>): Promise<T>;
  /** Moves the app's clock and the gateway's together. */
  advanceClock(ms: number): Promise<void>;
  /** For a user's own app: why its driver cannot express something, such as `jobs`. Nothing if it can. */
  lacks?(ability: string): string | undefined;
  /** For a user's own app, which may rely on its notifications: sends each that is not yet acknowledged. */
  sendLateNotifications?(): Promise<void>;
  /** Boots the solution once more, apart from this one, with a setting left out. Undefined if it will not start. */
  bootWithout(setting: string): Promise<World<Shop, Gateway> | undefined>;
}

/** How long a graded app is told to wait for its gateway. */
export const GATEWAY_TIMEOUT_MS = 1000;
/** The same under chaos, where the history and not the machine's speed must decide when a held call ends. */
export const HELD_CALL_TIMEOUT_MS = 15_000;
/** How often a graded app is told to check on unsettled work. */
export const POLL_INTERVAL_MS = 100;

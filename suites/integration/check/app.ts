// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The user's app: a process of its own, or one that is already running.
import { connect } from 'node:net';
import {
  App,
  AppClient,
  type AppObserver,
  type Environment,
  type GradingHost,
  isSuccess,
  NoEvidence,
  type Sandbox,
} from 'paygym';
import type { CheckConfig } from '#internal';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import { eventually } from '../world/waiting.js';

const BOOT_TIMEOUT_MS = 60_000;

/** The app has a process group of its own, so it would outlive a paygym that is killed. This ends the group then. */
const WITH_WATCHDOG =
  '(while kill -0 "$PPID"; do sleep 1; done; kill -s KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$1"';

export interface UserAppSetup {
  config: CheckConfig;
  sandbox: Sandbox;
  origin: string;
  env: Environment;
  observer: AppObserver | undefined;
}

export class UserApp extends App {
  readonly #config: CheckConfig;
  /** Its requests are in no timeline. */
  readonly #probe: AppClient;
  /** How many times it has been started. */
  starts = 0;
  /** Sessions that the app kept in memory die with it. */
  afterRestart: (() => Promise<void>) | undefined;

  constructor(host: GradingHost, { config, sandbox, origin, env, observer }: UserAppSetup) {
    super(host, {
      sandbox,
      port: portOf(origin),
      origin,
      commands: config.start ? [['/bin/sh', '-c', WITH_WATCHDOG, 'paygym-check', config.start]] : [],
      env,
      healthPath: config.ready ?? '/',
      bootTimeoutMs: BOOT_TIMEOUT_MS,
      observer,
    });
    this.#config = config;
    this.#probe = new AppClient(origin);
    host.onClose(() => this.#probe.disconnect());
  }

  override async start(): Promise<void> {
    const { origin } = this.client;
    if (!this.#config.start) {
      // A script may have started it a moment ago.
      if (await eventually(() => this.isHealthy(), Boolean)) return;
      throw new NoEvidence(`Nothing is ready at ${origin}${this.#config.ready ?? '/'}.`);
    }
    if (this.starts === 0 && (await isListening(origin))) {
      throw new NoEvidence(`Something else already listens at ${origin}. Stop it first.`);
    }
    this.starts += 1;
    await super.start();
    await this.afterRestart?.();
  }

  override async kill(): Promise<void> {
    if (!this.#config.start) throw new MissingCapability('restart');
    await super.kill();
    const isGone = async (): Promise<boolean> => !(await isListening(this.client.origin));
    if (await eventually(isGone, Boolean)) return;
    throw new NoEvidence(
      'The app outlived the killing of "start", as a container does. It is yours to stop.',
    );
  }

  override async isHealthy(): Promise<boolean> {
    const { ready } = this.#config;
    const reply = await this.#probe.request('GET', ready ?? '/');
    return ready ? isSuccess(reply) : reply.status !== 0;
  }
}

export function portOf(origin: string): number {
  return Number(new URL(origin).port || 80);
}

function isListening(origin: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(portOf(origin), new URL(origin).hostname.replace(/[[\]]/g, ''));
    socket.once('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Environment } from 'paygym';
import type { GatewayControls } from 'paygym/gateways';
import type { CheckConfig } from '#internal';
import type { GatewayDriver } from '../drivers/gateway.js';

export interface SimulatorPlan {
  /** The only place that notifications may go to. */
  appOrigin: string;
  webhook: string | undefined;
  events: readonly string[] | undefined;
  currency: string | undefined;
  /** Default: any free one. */
  port: number | undefined;
  /** For a running app, which cannot be given new keys. */
  hasLastingKeys: boolean;
}

export interface Simulator {
  gateway: GatewayDriver;
  journal: GatewayControls['journal'];
  outbox: Pick<GatewayControls['outbox'], 'messages' | 'deliver'>;
  settings: Environment;
}

/** What `paygym check` knows about a provider. */
export interface CheckProvider {
  name: string;
  /** For a running app. */
  usualPort: number;
  /** What is wrong with a config's settings for this provider, if anything. */
  objectionTo(config: CheckConfig): string | undefined;
  sdkLines: string;
  /** The `env` and `webhook` of a new config. */
  sampleSettings: string;
  fixes: { key: string; address: string; signature: string };
  start(plan: SimulatorPlan): Promise<Simulator>;
}

export function deliveryOnlyTo(appOrigin: string) {
  const app = new URL(appOrigin);
  const hosts = [app.hostname, '127.0.0.1', 'localhost'];
  return {
    controlPort: false,
    delivery: 'manual',
    allowHosts: [app.hostname],
    mayDeliverTo: (url: URL): boolean => url.port === app.port && hosts.includes(url.hostname),
  } as const;
}

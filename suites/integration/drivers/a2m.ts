// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the scenarios for sales to agents (HTTP 402) need of a gateway and of an app.
import type { Random, Reply, RequestOptions } from 'paygym';
import type { AgentPayment, JournalEntry, PayingAgent, RequestFault } from 'paygym/gateways';
import type { GatewayBase, ShopBase } from '../world/world.js';
import { alipay, alipayMaker } from './alipay.js';
import type { InjectedFault, Provider } from './gateway.js';

export type ProofCall = 'verify' | 'confirm';

export interface AgentGateway extends GatewayBase {
  readonly settings: { timeoutMs: string; verificationKey: string };
  readonly agent: PayingAgent;
  readonly secretFragments: readonly string[];
  now(): number;
  /** The app's calls about one payment. */
  calls(payment: AgentPayment, call: ProofCall): JournalEntry[];
  isConfirmed(payment: AgentPayment): boolean;
  inject(payment: AgentPayment, call: ProofCall, fault: RequestFault): InjectedFault;
}

/** Something that is for sale. */
export interface Resource {
  path: string;
  /** What it costs now. */
  priceMinor: number;
  /** Words that occur in its paid content and nowhere else. */
  secrets: readonly string[];
}

export interface Sale {
  tradeNo: string;
  amountMinor: number;
}

export interface Listing {
  /** In yuan, as whoever runs the app would type it. Default: from the seed. */
  price?: string;
  title?: string;
}

export interface SellerDriver<Sold extends Resource = Resource> extends ShopBase {
  publish(random: Random, listing?: Listing): Promise<Sold>;
  reprice(resource: Sold, priceMinor: number): Promise<void>;
  /** A GET by a caller who is not logged in. */
  get(path: string, options?: RequestOptions): Promise<Reply>;
  /** From the database. */
  sales(resource: Sold): Promise<Sale[]>;
}

export const alipayForAgents: Provider<AgentGateway> = {
  ...alipay,
  gatewayMaker: alipayMaker(async (gateway) => {
    const { AlipayAgentDriver } = await import('./a2m-driver.js');
    return new AlipayAgentDriver(gateway);
  }),
};

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Environment } from 'paygym';
import { type StripeGateway, startStripeGateway } from 'paygym/gateways';
import { GATEWAY_TIMEOUT_MS, type RunningGateway } from '../world/world.js';
import { confinedTo, PRACTICE_SEED } from './alipay.js';

export interface MerchantOptions {
  /** The loopback ports that events may go to. */
  mayCall(port: number): boolean;
  webhookPath: string;
  /** Default: that of practice. */
  seed?: number;
  delivery?: 'manual';
}

const MAX_PAGE_SIZE = 100;

/** A simulator with one merchant's account in it, whose webhook endpoint gets every type of event. */
export class StripeMerchant implements RunningGateway {
  readonly gateway: StripeGateway;
  readonly port: number;
  readonly env: Environment;
  readonly webhookSecret: string;
  readonly #endpointId: string;
  readonly #webhookPath: string;

  static async start({
    mayCall,
    webhookPath,
    seed = PRACTICE_SEED,
    delivery,
  }: MerchantOptions): Promise<StripeMerchant> {
    const { controlPort, mayDeliverTo } = confinedTo(mayCall);
    return new StripeMerchant(
      await startStripeGateway({ controlPort, mayDeliverTo, seed, delivery }),
      webhookPath,
    );
  }

  constructor(gateway: StripeGateway, webhookPath: string) {
    this.gateway = gateway;
    this.port = gateway.port;
    this.#webhookPath = webhookPath;
    // The app needs the secret before it has an address, so the endpoint stays off until `connectApp`.
    const { id, secret } = this.post<{ id: string; secret: string }>('/v1/webhook_endpoints', {
      url: gateway.url,
      enabled_events: ['*'],
    });
    this.post(`/v1/webhook_endpoints/${id}`, { disabled: true });
    this.#endpointId = id;
    this.webhookSecret = secret;
    this.env = {
      ...gateway.env,
      STRIPE_WEBHOOK_SECRET: secret,
      STRIPE_TIMEOUT_MS: String(GATEWAY_TIMEOUT_MS),
    };
  }

  connectApp(origin: string): void {
    this.post(`/v1/webhook_endpoints/${this.#endpointId}`, {
      url: origin + this.#webhookPath,
      disabled: false,
    });
  }

  /** Undefined when there is no such object. Like `post` and `list`, it is not journalled and no fault strikes it. */
  get<Found>(path: string, params?: object): Found | undefined {
    const { status, body } = this.gateway.call('GET', path, params);
    return status === 200 ? (body as Found) : undefined;
  }

  /** For calls that cannot fail unless we have made a mistake. */
  post<Made>(path: string, params?: object): Made {
    const { status, body } = this.gateway.call('POST', path, params);
    if (status !== 200) throw new Error(`The simulator refused POST ${path}: ${JSON.stringify(body)}`);
    return body as Made;
  }

  /** Every page of a list, newest first. */
  list<Item extends { id: string }>(path: string, filter: object = {}): Item[] {
    const items: Item[] = [];
    for (;;) {
      const params = { ...filter, limit: MAX_PAGE_SIZE, starting_after: items.at(-1)?.id };
      const page = this.get<{ data: Item[]; has_more: boolean }>(path, params);
      items.push(...(page?.data ?? []));
      if (!page?.has_more) return items;
    }
  }

  close(): Promise<void> {
    return this.gateway.close();
  }
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { CheckFailure, type Environment, UsageError } from 'paygym';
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

/**
 * The app has the account's key, so it can delete or change what a step needs. That is its failure: any other error
 * would leave it ungraded. `what` reads like "sending an event".
 */
export function unlessPrevented<Result>(what: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new CheckFailure({
      expected: `the app to leave its Stripe account fit for ${what}`,
      happened: error.message,
    });
  }
}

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
    const { controlPort, mayDeliverTo, isRationed } = confinedTo(mayCall);
    return new StripeMerchant(
      await startStripeGateway({ controlPort, mayDeliverTo, isRationed, seed, delivery }),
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

  /** A call that rests on what the app has made belongs in `unlessPrevented`. */
  post<Made>(path: string, params?: object): Made {
    const { status, body } = this.gateway.call('POST', path, params);
    if (status !== 200) throw new UsageError(`The simulator refused POST ${path}: ${JSON.stringify(body)}`);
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

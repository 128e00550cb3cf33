import type { GatewayControls, GatewayOptions } from '../core/gateway-core.js';
import type { Message } from '../core/outbox.js';
import type { GatewayEvent } from '../core/watchers.js';
import type { CheckoutView } from './checkout/view.js';

/** The environment variables that an app needs. A type alias, so that it fits `Record<string, string>`. */
export type StripeEnv = {
  STRIPE_API_KEY: string;
  STRIPE_API_BASE: string;
  STRIPE_PUBLISHABLE_KEY: string;
};

export interface StripeKeys {
  secretKey: string;
  publishableKey: string;
  webhookSecret: string;
}

export type ChallengeAnswer = 'pass' | 'fail';

/** `ok` is also true while a payment waits for 3D Secure or for the bank. */
export type StripePayResult = { ok: true } | { ok: false; reason: string };

/** An event that a test makes up. Without the optional fields it is properly signed. */
export interface ComposedEvent {
  type: string;
  object: object;
  /** What stood in place of `object` when it was signed. */
  signedObject?: object;
  /** Default: the endpoint's. */
  secret?: string;
  /** How long before each delivery it was signed. */
  ageSeconds?: number;
  /** The whole `Stripe-Signature` header, or null for none. */
  header?: string | null;
}

export interface StripeCallOptions {
  /** Default: the `STRIPE_API_KEY` of `env`. */
  key?: string;
  idempotencyKey?: string;
  /** As in the `Stripe-Version` header. Default: the current version. */
  version?: string;
}

export interface StripeControls extends GatewayControls {
  env: StripeEnv;
  buyer: {
    /** Answers the 3D Secure challenge of a payment intent or setup intent, and gives its new status. */
    authenticate(intentId: string, answer?: ChallengeAnswer): { status: string };
    /** Pays a Checkout Session or a payment intent with a test method. Default: `pm_card_visa`. */
    pay(id: string, method?: string): StripePayResult;
    /** Disputes a payment intent or a charge, and gives the dispute's id. */
    dispute(id: string): { id: string };
    /** Empties or refills a customer's saved cards, so that renewals fail or succeed. It makes no event. */
    setFunds(customerId: string, hasFunds: boolean): { cards: number };
  };
  bank: {
    /** Answers a bank debit that is processing, and gives its intent's new status. */
    settle(intentId: string, outcome: 'succeeds' | 'fails'): { status: string };
    /** Ends a dispute. The outcome is the merchant's. */
    decide(disputeId: string, outcome: 'won' | 'lost'): { status: string };
  };
}

export interface StripeGateway extends StripeControls {
  /** The origin of the public port, such as `http://127.0.0.1:4200`. */
  url: string;
  port: number;
  controlUrl: string | undefined;
  /**
   * The API in process: the same rules and state as over HTTP, but not journalled and never struck by a
   * request fault. `params` is nested plain data. The body is a copy.
   */
  call(
    method: 'GET' | 'POST' | 'DELETE',
    path: string,
    params?: object,
    options?: StripeCallOptions,
  ): { status: number; body: unknown };
  /** What the session's page shows now, the buyer's changes included. `key` defaults as in `call`. */
  checkoutView(sessionId: string, key?: string): CheckoutView;
  /** The id of the session whose page has this `url` or `client_secret`, even once it has ended. */
  checkoutSessionAt(urlOrSecret: string): string | undefined;
  /** Queues a made-up event for the first webhook endpoint of `STRIPE_API_KEY`. Send it with `outbox.deliver`. */
  composeEvent(event: ComposedEvent): Message;
  /** Hears of each call, movement of money and queued event, as it happens. */
  watch(watcher: (event: GatewayEvent) => void): void;
  close(): Promise<void>;
}

export interface StripeGatewayOptions extends GatewayOptions {
  /** For an app that outlives the simulator. Every endpoint then has this one secret. Default: new random ones. */
  keys?: StripeKeys | undefined;
}

export async function startStripeGateway(options: StripeGatewayOptions = {}): Promise<StripeGateway> {
  // Loaded only when wanted, so that users of another simulator do not wait for Stripe's resources.
  const { launch } = await import('./launch.js');
  return launch(options);
}

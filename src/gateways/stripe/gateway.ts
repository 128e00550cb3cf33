import type { GatewayControls, GatewayOptions } from '../core/gateway-core.js';
import type { CheckoutView } from './checkout/view.js';

/** The environment variables that an app needs. A type alias, so that it fits `Record<string, string>`. */
export type StripeEnv = {
  STRIPE_API_KEY: string;
  STRIPE_API_BASE: string;
  STRIPE_PUBLISHABLE_KEY: string;
};

export type ChallengeAnswer = 'pass' | 'fail';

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
  close(): Promise<void>;
}

export async function startStripeGateway(options: GatewayOptions = {}): Promise<StripeGateway> {
  // Loaded only when wanted, so that users of another simulator do not wait for Stripe's resources.
  const { launch } = await import('./launch.js');
  return launch(options);
}

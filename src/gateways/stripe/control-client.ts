import { type ControlClient, ControlConnection, sharedControlClient } from '../core/control-client.js';
import type { ChallengeAnswer, StripeEnv } from './gateway.js';

/** `StripeControls`, from another process: the same names, returning promises. */
export interface StripeControlClient extends ControlClient {
  env(): Promise<StripeEnv>;
  buyer: { authenticate(intentId: string, answer?: ChallengeAnswer): Promise<{ status: string }> };
}

export function createStripeControlClient(controlUrl: string): StripeControlClient {
  const connection = new ControlConnection(controlUrl);
  return {
    ...sharedControlClient(connection),
    env: () => connection.get('/env'),
    buyer: {
      authenticate: (intentId, answer) => {
        return connection.post(`/intents/${encodeURIComponent(intentId)}/authenticate`, { answer });
      },
    },
  };
}

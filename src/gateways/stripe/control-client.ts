import { type ControlClient, ControlConnection, sharedControlClient } from '../core/control-client.js';
import type { ChallengeAnswer, StripeEnv, StripePayResult } from './gateway.js';

/** `StripeControls`, from another process: the same names, returning promises. */
export interface StripeControlClient extends ControlClient {
  env(): Promise<StripeEnv>;
  buyer: {
    authenticate(intentId: string, answer?: ChallengeAnswer): Promise<{ status: string }>;
    pay(id: string, method?: string): Promise<StripePayResult>;
    dispute(id: string): Promise<{ id: string }>;
    setFunds(customerId: string, hasFunds: boolean): Promise<{ cards: number }>;
  };
  bank: {
    settle(intentId: string, outcome: 'succeeds' | 'fails'): Promise<{ status: string }>;
    decide(disputeId: string, outcome: 'won' | 'lost'): Promise<{ status: string }>;
  };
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
      pay: (id, method) => connection.post(`/payments/${encodeURIComponent(id)}/pay`, { method }),
      dispute: (id) => connection.post(`/payments/${encodeURIComponent(id)}/dispute`, {}),
      setFunds: (id, hasFunds) => connection.post(`/customers/${encodeURIComponent(id)}/funds`, { hasFunds }),
    },
    bank: {
      settle: (id, outcome) => connection.post(`/intents/${encodeURIComponent(id)}/settle`, { outcome }),
      decide: (id, outcome) => connection.post(`/disputes/${encodeURIComponent(id)}/decide`, { outcome }),
    },
  };
}

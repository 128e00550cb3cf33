import type { ControlConnection } from '../core/control-client.js';
import type { PayingAgent } from './a2m/agent.js';
import type { Agreement } from './agreements/agreement.js';
import type { AgreementControls } from './agreements/controls.js';
import type { HoldControls } from './holds/controls.js';
import type { Hold } from './holds/hold.js';

/** The same methods, returning promises. */
type Remote<Controls> = {
  [Name in keyof Controls]: Controls[Name] extends (...inputs: infer Inputs) => infer Result
    ? (...inputs: Inputs) => Promise<Result>
    : never;
};

export interface ProductControlClient {
  holds: Remote<HoldControls>;
  agreements: Remote<AgreementControls>;
  agent: Remote<PayingAgent>;
}

export function productControlClient(connection: ControlConnection): ProductControlClient {
  return {
    holds: holdClient(connection),
    agreements: agreementClient(connection),
    agent: agentClient(connection),
  };
}

function holdClient(connection: ControlConnection): Remote<HoldControls> {
  const path = (id: string): string => `/holds/${encodeURIComponent(id)}`;
  return {
    get: async (id) => (await connection.get<{ hold: Hold | null }>(path(id))).hold ?? undefined,
    list: () => connection.get('/holds'),
    scan: (codeValue) => connection.post('/holds/scan', { codeValue }),
    authorise: (id) => connection.post(`${path(id)}/authorise`),
    expire: async (id) => (await connection.post<{ changed: boolean }>(`${path(id)}/expire`)).changed,
    composeNotification: (id, options) => connection.post(`${path(id)}/notifications`, options),
  };
}

function agreementClient(connection: ControlConnection): Remote<AgreementControls> {
  const path = (id: string): string => `/agreements/${encodeURIComponent(id)}`;
  return {
    get: async (id) =>
      (await connection.get<{ agreement: Agreement | null }>(path(id))).agreement ?? undefined,
    list: () => connection.get('/agreements'),
    sign: (id, options) => connection.post(`${path(id)}/sign`, options),
    unsign: (id) => connection.post(`${path(id)}/unsign`),
    returnUrl: async (id) =>
      (await connection.get<{ url: string | null }>(`${path(id)}/return-url`)).url ?? undefined,
    async setChargeOutcome(id, outcome) {
      await connection.post(`${path(id)}/charge-outcome`, { outcome });
    },
    settleCharge: (id, result) => connection.post(`${path(id)}/settle`, { result }),
    async setAppGatewayUrl(url) {
      await connection.post('/app-gateway-url', { url });
    },
    composeNotification: (id, options) => connection.post(`${path(id)}/notifications`, options),
  };
}

function agentClient(connection: ControlConnection): Remote<PayingAgent> {
  return {
    read: (paymentNeeded) => connection.post('/agent/read', { paymentNeeded }),
    pay: (paymentNeeded, options) => connection.post('/agent/pay', { paymentNeeded, ...options }),
    payments: (subject) => connection.get('/agent/payments', { subject }),
    async expire(tradeNo) {
      await connection.post(`/agent/payments/${encodeURIComponent(tradeNo)}/expire`);
    },
  };
}

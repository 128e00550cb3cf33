import { GatewayCore } from '../core/gateway-core.js';
import type { StripeGatewayOptions } from './gateway.js';
import { EVENT_TYPES } from './resources/table.js';
import { RetryFaults } from './retry-faults.js';
import { Accounts } from './state/accounts.js';
import { Ids } from './state/ids.js';
import { recordEvent, WEBHOOK_POLICY } from './webhooks.js';
import { ENDPOINTS } from './wire/router.js';

/** The state of one running simulator, as its routes and pages see it. */
export interface Simulation {
  core: GatewayCore<string>;
  accounts: Accounts;
  faults: RetryFaults;
  /** Apart from the ids of objects, so that an extra read does not change those. */
  requestIds: Ids;
}

const PROFILE = {
  ...WEBHOOK_POLICY,
  operations: ENDPOINTS.map(({ operation }) => operation),
  topics: EVENT_TYPES,
};

export function createSimulation(options: StripeGatewayOptions, origin: () => string): Simulation {
  const { seed = 0, delivery } = options;
  const core = new GatewayCore(PROFILE, options);
  const accounts = new Accounts({
    clock: core.clock,
    ledger: core.ledger,
    ids: new Ids(`objects ${seed}`),
    origin,
    keys: options.keys,
    publish(account, event) {
      for (const draft of recordEvent(account, event)) {
        if (delivery === 'manual') core.outbox.queue(draft);
        else core.outbox.dispatch(draft);
      }
    },
  });
  return { core, accounts, faults: new RetryFaults(core.faults), requestIds: new Ids(`requests ${seed}`) };
}

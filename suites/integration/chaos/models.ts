// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Loaded only when chaos is run, so that listing tasks stays quick.
import type { ChaosModel } from 'paygym';
import type { World } from '../world/world.js';
import type { agentChaos } from './a2m/model.js';
import type { agreementChaos } from './agreements/model.js';
import type { holdChaos } from './holds/model.js';
import type { subscriptionChaos } from './subscriptions/model.js';

export async function loadOrderChaos(): Promise<ChaosModel<World>> {
  return (await import('./orders/model.js')).orderChaos;
}

export async function loadHoldChaos(): Promise<typeof holdChaos> {
  return (await import('./holds/model.js')).holdChaos;
}

export async function loadAgreementChaos(): Promise<typeof agreementChaos> {
  return (await import('./agreements/model.js')).agreementChaos;
}

export async function loadAgentChaos(): Promise<typeof agentChaos> {
  return (await import('./a2m/model.js')).agentChaos;
}

export async function loadSubscriptionChaos(): Promise<typeof subscriptionChaos> {
  return (await import('./subscriptions/model.js')).subscriptionChaos;
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Loaded only when chaos is run, so that listing tasks stays quick.
import type { ChaosModel } from 'paygym';
import type { World } from '../world/world.js';

export async function loadOrderChaos(): Promise<ChaosModel<World>> {
  return (await import('./orders/model.js')).orderChaos;
}

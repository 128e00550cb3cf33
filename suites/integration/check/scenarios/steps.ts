// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// These scenarios judge only what became of the money and the goods. How a request is refused is the app's affair.
import { NoEvidence, type Reply } from 'paygym';
import type { Scenario } from '../../scenarios/scenario.js';
import type { Purchase } from '../../scenarios/steps/purchase.js';

export const ANY_APP = { layer: 'integration', dimension: 'fund-safety', severity: 'critical' } as const;

export const NEEDS_MEMORY = 'Needs orders that outlive a restart, such as in a database under $DATA_DIR.';

export function scenario(id: string, title: string, check: Scenario['check']): Scenario {
  return { ...ANY_APP, id, title, check };
}

/** Takes whatever the app handed out to the cashier. */
export function followHandoff(purchase: Purchase, reply: Reply): void {
  const handoff = purchase.world.shop.handoffIn?.(reply);
  if (handoff) purchase.tryCashier(handoff);
}

/** Sends a genuine notification until it is acknowledged, a few times at most, as the provider would. */
export async function tell(purchase: Purchase, notification = purchase.notification()): Promise<void> {
  for (let tries = 0; tries < 3; tries++) if (await purchase.send(notification)) return;
}

/** A test set-up may rightly keep its orders in memory, or start afresh each time. */
export async function expectRemembered({ world, order }: Purchase): Promise<void> {
  await world.shop.record(order).catch((error: unknown) => {
    if (!(error instanceof NoEvidence)) throw error;
    throw new NoEvidence(NEEDS_MEMORY);
  });
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What an owner does to a plan, whoever bills it.
import type { Subscription } from '../subscriptions/plans.ts';
import {
  cancelSubscription,
  changeSubscription,
  requireSeatForEach,
} from '../subscriptions/subscriptions.ts';
import { catchUp } from './catching-up.ts';
import { stripe } from './client.ts';
import { inForce } from './mirror.ts';
import { priceFor } from './prices.ts';
import { inTurn } from './turns.ts';

export function changePlan(teamId: number, actorId: number, terms: Subscription): Promise<void> {
  return inTurn(teamId, async () => {
    requireSeatForEach(teamId, terms.seats);
    const current = inForce(teamId);
    if (current) {
      const items = [{ id: current.itemId, price: await priceFor(terms) }];
      await stripe().subscriptions.update(current.id, { items, proration_behavior: 'none' });
    }
    changeSubscription(teamId, actorId, terms);
  });
}

export function cancelPlan(teamId: number, actorId: number): Promise<void> {
  return inTurn(teamId, async () => {
    const current = inForce(teamId);
    if (current) await stripe().subscriptions.cancel(current.id);
    cancelSubscription(teamId, actorId);
    if (current) await catchUp(teamId);
  });
}

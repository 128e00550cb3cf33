// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Nightbell's copy of each subscription at Stripe.
import type Stripe from 'stripe';
import { type Day, dayOf } from '../../platform/days.ts';
import { execute, select } from '../../platform/db.ts';

export interface Mirrored {
  id: string;
  status: string;
  itemId: string;
  priceId: string;
  renewsOn: Day | null;
}

const ENDED = ['canceled', 'incomplete_expired'];

export function dayOfSecond(second: number): Day {
  return dayOf(second * 1000);
}

/** Newest first. */
function subscriptionsOf(teamId: number): Mirrored[] {
  return select<Mirrored>(
    `SELECT stripe_id AS id, status, item_id AS itemId, price_id AS priceId, renews_on AS renewsOn
     FROM stripe_subscriptions WHERE team_id = ? ORDER BY stripe_subscriptions.id DESC`,
    teamId,
  );
}

export function inForce(teamId: number): Mirrored | undefined {
  return subscriptionsOf(teamId).find(({ status }) => !ENDED.includes(status));
}

export function standingOf(teamId: number): Pick<Mirrored, 'status' | 'renewsOn'> {
  const newest = inForce(teamId) ?? subscriptionsOf(teamId)[0];
  return { status: newest?.status ?? 'none', renewsOn: newest?.renewsOn ?? null };
}

export function mirror(teamId: number, subscription: Stripe.Subscription): void {
  const [item] = subscription.items.data;
  if (!item) return;
  const renews = !ENDED.includes(subscription.status) && !subscription.cancel_at_period_end;
  execute(
    `INSERT INTO stripe_subscriptions (team_id, stripe_id, status, item_id, price_id, renews_on)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6)
     ON CONFLICT (stripe_id) DO UPDATE SET status = ?3, item_id = ?4, price_id = ?5, renews_on = ?6`,
    teamId,
    subscription.id,
    subscription.status,
    item.id,
    item.price.id,
    renews ? dayOfSecond(item.current_period_end) : null,
  );
}

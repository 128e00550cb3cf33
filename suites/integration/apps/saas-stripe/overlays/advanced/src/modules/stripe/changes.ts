// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What an owner does to a plan, whoever bills it.
import Stripe from 'stripe';
import { MINUTE_MS } from '../../platform/days.ts';
import { Problem } from '../../platform/problem.ts';
import { periodsOf } from '../periods/periods.ts';
import { monthlyPriceFen, type Subscription } from '../subscriptions/plans.ts';
import {
  cancelSubscription,
  changeSubscription,
  requireSeatForEach,
} from '../subscriptions/subscriptions.ts';
import { catchUp } from './catching-up.ts';
import { closeCheckout } from './checkout.ts';
import { stripe } from './client.ts';
import { inForce, type Mirrored } from './mirror.ts';
import { priceFor } from './prices.ts';
import { inTurn } from './turns.ts';
import { watch } from './watching.ts';

/** A call that got no answer may still take effect for this long. */
const IN_DOUBT_MS = 10 * MINUTE_MS;

/** Afterwards nothing new can be paid, and the answer is not stale. */
async function freshSubscription(teamId: number): Promise<Mirrored | undefined> {
  await closeCheckout(teamId);
  await catchUp(teamId);
  return inForce(teamId);
}

export function changePlan(teamId: number, actorId: number, terms: Subscription): Promise<void> {
  return inTurn(teamId, async () => {
    requireSeatForEach(teamId, terms.seats);
    const current = await freshSubscription(teamId);
    if (!current) return changeSubscription(teamId, actorId, terms);
    const paid = periodsOf(teamId).at(-1);
    if (current.status !== 'active' || !paid || paid.plan === 'free' || paid.lastDay !== current.renewsOn) {
      throw new Problem(409, 'The plan can change once this month is paid.');
    }
    watch(teamId, IN_DOUBT_MS);
    if (monthlyPriceFen(terms) > monthlyPriceFen({ plan: paid.plan, seats: paid.seats })) {
      await chargeDifference(current, terms);
    } else {
      await billNextMonth(current, terms);
    }
    changeSubscription(teamId, actorId, terms);
    await catchUp(teamId);
  });
}

async function billNextMonth({ id, itemId, priceId }: Mirrored, terms: Subscription): Promise<void> {
  const price = await priceFor(terms);
  if (price === priceId) return;
  await stripe().subscriptions.update(id, { items: [{ id: itemId, price }], proration_behavior: 'none' });
}

/** In flexible billing mode, Stripe credits what was billed for this month, even if the price has been lowered since. */
async function chargeDifference({ id, itemId }: Mirrored, terms: Subscription): Promise<void> {
  try {
    await stripe().subscriptions.update(id, {
      items: [{ id: itemId, price: await priceFor(terms) }],
      proration_behavior: 'always_invoice',
      payment_behavior: 'error_if_incomplete',
    });
  } catch (error) {
    if (error instanceof Stripe.errors.StripeCardError) throw new Problem(402, 'The card was declined.');
    throw error;
  }
}

export function cancelPlan(teamId: number, actorId: number): Promise<void> {
  return inTurn(teamId, async () => {
    const current = await freshSubscription(teamId);
    if (current) {
      watch(teamId, IN_DOUBT_MS);
      await stripe().subscriptions.cancel(current.id);
    }
    cancelSubscription(teamId, actorId);
    await catchUp(teamId);
  });
}

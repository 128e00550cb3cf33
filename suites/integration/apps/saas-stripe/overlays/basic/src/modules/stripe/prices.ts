// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Seats do not all cost the same, so each plan and number of seats has a price of its own.
import { insert, selectOne } from '../../platform/db.ts';
import { monthlyPriceFen, PLANS, type Subscription } from '../subscriptions/plans.ts';
import { stripe } from './client.ts';

export async function priceFor({ plan, seats }: Subscription): Promise<string> {
  const priceFen = monthlyPriceFen({ plan, seats });
  const known = selectOne<{ id: string }>(
    'SELECT stripe_id AS id FROM stripe_prices WHERE plan = ? AND seats = ? AND price_fen = ?',
    plan,
    seats,
    priceFen,
  );
  if (known) return known.id;
  const { id } = await stripe().prices.create({
    currency: 'cny',
    unit_amount: priceFen,
    recurring: { interval: 'month' },
    product_data: { name: `Nightbell ${PLANS[plan].name}, ${seats} seats` },
  });
  insert('stripe_prices', { stripe_id: id, plan, seats, price_fen: priceFen });
  return id;
}

/** What a price buys. Undefined for one that Nightbell did not make. */
export function termsOf(priceId: string): Subscription | undefined {
  return selectOne<Subscription>('SELECT plan, seats FROM stripe_prices WHERE stripe_id = ?', priceId);
}

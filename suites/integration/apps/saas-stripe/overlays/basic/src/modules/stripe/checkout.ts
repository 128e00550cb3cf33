// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { today } from '../../platform/clock.ts';
import { Problem } from '../../platform/problem.ts';
import { settings } from '../../platform/settings.ts';
import { firstUnpaidDay } from '../periods/periods.ts';
import type { Visitor } from '../roles/permissions.ts';
import { subscriptionOf } from '../subscriptions/subscriptions.ts';
import { stripe } from './client.ts';
import { ensureCustomer } from './customers.ts';
import { inForce } from './mirror.ts';
import { priceFor } from './prices.ts';
import { inTurn } from './turns.ts';

export function whyNoCheckout(teamId: number): string | undefined {
  if (inForce(teamId)) return 'The team already pays by card.';
  if (firstUnpaidDay(teamId) > today()) return 'Card payments can begin when the paid days are over.';
  return undefined;
}

export function startCheckout({ team, user }: Visitor): Promise<string | null> {
  return inTurn(team.id, async () => {
    const terms = subscriptionOf(team.id);
    const refusal = whyNoCheckout(team.id);
    if (refusal || !terms) throw new Problem(409, refusal ?? 'Choose a plan first.');
    const session = await stripe().checkout.sessions.create({
      mode: 'subscription',
      customer: await ensureCustomer(team, user.email),
      line_items: [{ price: await priceFor(terms), quantity: 1 }],
      success_url: `${settings.baseUrl}/teams/${team.slug}/billing`,
      cancel_url: `${settings.baseUrl}/teams/${team.slug}/pricing`,
    });
    return session.url;
  });
}

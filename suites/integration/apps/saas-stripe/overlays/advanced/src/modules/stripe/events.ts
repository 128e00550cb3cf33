// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { catchUp } from './catching-up.ts';
import { teamIdOf } from './customers.ts';
import { inTurn } from './turns.ts';

/** Events come late, twice and in any order, so each is only a reason to ask Stripe. */
export async function takeEvent(event: Stripe.Event): Promise<void> {
  switch (event.type) {
    case 'customer.subscription.created':
    case 'customer.subscription.updated':
    case 'customer.subscription.deleted':
    case 'invoice.paid': {
      const teamId = teamIdOf(String(event.data.object.customer));
      if (teamId === undefined) return;
      await inTurn(teamId, () => catchUp(teamId));
    }
  }
}

import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { Simulation } from '../simulation.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { applyChange } from './changes.js';
import { viewOf } from './session-view.js';
import { redirectUrlOf, refused, submitSession } from './submission.js';
import type { Visit } from './visit.js';

/** In any account, since a buyer has no key. `token` ends a hosted `url`, or is an embedded `client_secret`. */
export function findVisit(simulation: Simulation, token: string): Visit | undefined {
  for (const account of simulation.accounts.all()) {
    const [session] = account.store('checkout.session').all({ token });
    if (session) return visitTo(account, session);
  }
  return undefined;
}

function visitTo(account: Account, session: CheckoutSession): Visit {
  // Stored objects are replaced rather than changed, so each use looks the session up again.
  const current = (): CheckoutSession => account.store('checkout.session').get(session.id);
  return {
    get status() {
      return current().status;
    },
    isEmbedded: session.ui_mode === 'embedded_page',
    cancelUrl: session[HIDDEN].params.cancel_url ?? null,
    redirectUrl: redirectUrlOf(session),
    view: () => viewOf(current()),
    change(change) {
      if (current().status !== 'open') return { field: null, reason: 'not-open' };
      return applyChange(account, current(), change);
    },
    submit(entries) {
      if (current().status !== 'open') return refused(null, 'not-open');
      return submitSession(account, current(), entries);
    },
  };
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type Stripe from 'stripe';
import { findAttemptOfSession } from './attempts.ts';
import { recordDispute } from './disputes.ts';
import { idOf, recordClosed, settle } from './settle.ts';

/** Returns once whatever the event calls for has been committed. */
export function receiveEvent(event: Stripe.Event): void {
  switch (event.type) {
    case 'checkout.session.completed':
    case 'checkout.session.async_payment_succeeded':
    case 'checkout.session.async_payment_failed':
    case 'checkout.session.expired':
      receiveSession(event.data.object, event.type);
      break;
    case 'charge.dispute.created':
      recordDispute(idOf(event.data.object.payment_intent));
      break;
  }
}

function receiveSession(session: Stripe.Checkout.Session, type: Stripe.Event.Type): void {
  // By the id that we stored. The account's other sessions may carry any reference, even one of our order numbers.
  const attempt = findAttemptOfSession(session.id);
  if (!attempt) return;
  if (type === 'checkout.session.async_payment_failed') recordClosed(attempt.id);
  else settle(attempt, session);
}

// How a session ends.
import { redeem } from '../catalogue/redemption.js';
import { OPEN_STATUSES } from '../payments/intents.js';
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import type { PaymentIntent } from '../resources/payment-intents.js';
import type { SetupIntent } from '../resources/setup-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import type { Collected } from './order.js';
import { collectedFields } from './session-fields.js';
import { subscribe } from './subscribing.js';

type SessionIntent = PaymentIntent | SetupIntent;

/** The session's intent, if it can still be confirmed. */
export function openIntentOf(account: Account, session: CheckoutSession): SessionIntent | undefined {
  const { intent: id = '' } = session[HIDDEN];
  const intent = account.store('payment_intent').find(id) ?? account.store('setup_intent').find(id);
  return intent && OPEN_STATUSES.includes(intent.status) ? intent : undefined;
}

/** A waiting 3D Secure challenge was for the order as it stood, so it must not outlive a change. */
export function withdrawChallenge(account: Account, session: CheckoutSession): void {
  const intent = openIntentOf(account, session);
  if (intent)
    account.update(intent, { status: 'requires_payment_method', next_action: null, payment_method: null });
}

/** Completes the session that the intent belongs to, if there is one and the intent has gone through. */
export function completeIfSettled(account: Account, intent: SessionIntent): void {
  if (!['succeeded', 'requires_capture', 'processing'].includes(intent.status)) return;
  const [session] = account.store('checkout.session').all({ intent: intent.id, status: 'open' });
  const collected = session?.[HIDDEN].collected;
  if (session && collected) completeSession(account, session, collected, intent);
}

/** An order that costs nothing has no intent. */
export function completeSession(
  account: Account,
  session: CheckoutSession,
  collected: Collected,
  intent?: SessionIntent,
): void {
  const { params, order } = session[HIDDEN];
  updateCustomer(account, session, collected);
  const subscribed = order?.schedule ? subscribe(account, session, order, intent) : undefined;
  // A subscription redeems its own discount.
  if (order?.discount && !subscribed) redeem(account, order.discount);
  let payment_status = 'no_payment_required';
  if (intent?.object === 'payment_intent') payment_status = intent.status === 'succeeded' ? 'paid' : 'unpaid';
  const changes = {
    ...collectedFields(params, collected),
    ...subscribed,
    payment_status,
    status: 'complete',
    url: null,
  } as const;
  account.update(session, changes, 'checkout.session.completed');
}

export function expireSession(account: Account, session: CheckoutSession): CheckoutSession {
  const intent = openIntentOf(account, session);
  if (intent) {
    const when = intent.object === 'payment_intent' ? { canceled_at: account.now() } : {};
    const changes = {
      ...when,
      status: 'canceled',
      cancellation_reason: 'abandoned',
      next_action: null,
    } as const;
    account.update(intent, changes, `${intent.object}.canceled`);
  }
  return account.update(session, { status: 'expired', url: null }, 'checkout.session.expired');
}

/** A customer that the session made takes every detail. The merchant's own takes those that it allows. */
function updateCustomer(account: Account, session: CheckoutSession, collected: Collected): void {
  const customer = account.store('customer').find(session.customer ?? '');
  if (!customer) return;
  const { params } = session[HIDDEN];
  const isNew = params.customer === undefined;
  const takes = (field: 'address' | 'name' | 'shipping'): boolean =>
    isNew || params.customer_update?.[field] === 'auto';
  const { address, business, email, name, phone, shipping } = collected;
  const changes = {
    address: takes('address') ? address : undefined,
    email: isNew ? email : (customer.email ?? email),
    name: takes('name') ? (business?.name ?? name) : undefined,
    phone: phone ?? undefined,
    shipping: takes('shipping') && shipping ? { ...shipping, phone } : undefined,
  };
  account.update(customer, changes, 'customer.updated');
}

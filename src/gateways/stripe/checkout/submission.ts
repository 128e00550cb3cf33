// What happens when the buyer presses the button.
import { withChoice } from '../payments/intents.js';
import { NO_BILLING_DETAILS } from '../payments/method-fields.js';
import { newMethod } from '../payments/methods.js';
import { assertChargeable } from '../payments/money.js';
import { confirmPayment } from '../payments/payment-flow.js';
import type { EnteredCard } from '../payments/test-cards.js';
import type { CheckoutSession } from '../resources/checkout-sessions.js';
import { newCustomer } from '../resources/customers.js';
import { newPaymentIntent, type PaymentIntent } from '../resources/payment-intents.js';
import { confirmSetup, newSetupIntent, type SetupIntent } from '../resources/setup-intents.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { ApiError } from '../wire/errors.js';
import { mergeMetadata } from '../wire/fields.js';
import { completeIfSettled, completeSession, openIntentOf, withdrawChallenge } from './completion.js';
import { pageUrlOf } from './creation.js';
import { discountFault } from './discounts.js';
import { EntryReader } from './entries.js';
import type { Collected } from './order.js';
import { withOrder } from './session-fields.js';
import { viewOf } from './session-view.js';
import { canSubscribe } from './subscribing.js';
import { totalsOf } from './totals.js';
import type { Entries, Problem, Submission } from './visit.js';

export function refused(field: string | null, reason: Problem['reason']): Submission {
  return { kind: 'refused', problems: [{ field, reason }] };
}

/** Cards never redirect, so `if_required` leaves the buyer where they are. */
export function redirectUrlOf({ id, [HIDDEN]: { params } }: CheckoutSession): string | null {
  if (params.redirect_on_completion === 'if_required') return null;
  return (params.success_url ?? params.return_url)?.replaceAll('{CHECKOUT_SESSION_ID}', id) ?? null;
}

export function submitSession(account: Account, session: CheckoutSession, entries: Entries): Submission {
  const { params, order } = session[HIDDEN];
  const { form } = viewOf(session);
  const reader = new EntryReader();
  const collected = reader.details(entries, form, params.custom_fields ?? []);
  const card = reader.card(entries, form, account.now());
  if (reader.problems.length > 0) return { kind: 'refused', problems: reader.problems };
  if (card?.testCard.debit && session.mode !== 'payment') return refused('method', 'not-simulated');
  if (order?.schedule && (card?.testCard.debit || !canSubscribe(account, session, order)))
    return refused(null, 'not-simulated');
  if (order && discountFault(account, order, params.customer ?? null))
    return refused('promotionCode', 'invalid');

  withdrawChallenge(account, session);
  const { country } = collected.shipping?.address ?? collected.address;
  const taxed = order?.tax ? withOrder(account, session, { ...order, tax: { country } }) : session;
  try {
    return settle(account, withBuyer(account, taxed, collected), collected, card);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return error.details.type === 'card_error'
      ? refused('card.number', 'declined')
      : refused(null, 'invalid');
  }
}

/** The customer is made before the charge, which names it, and is kept for any later attempt. */
function withBuyer(account: Account, session: CheckoutSession, collected: Collected): CheckoutSession {
  let { customer } = session;
  if (!customer && (session.customer_creation === 'always' || collected.savesCard)) {
    const { address, email, name, phone } = collected;
    customer = account.add({ ...newCustomer(account), address, email, name, phone }, 'customer.created').id;
  }
  return account.update(session, { customer, [HIDDEN]: { ...session[HIDDEN], collected } });
}

function settle(
  account: Account,
  session: CheckoutSession,
  collected: Collected,
  card: EnteredCard | undefined,
): Submission {
  const complete: Submission = { kind: 'complete', redirectUrl: redirectUrlOf(session) };
  if (!card) {
    completeSession(account, session, collected);
    return complete;
  }
  const { params, token } = session[HIDDEN];
  const { address, email, name, phone } = collected;
  const draft = draftIntent(account, session, collected);
  const method = account.add({
    ...newMethod(account, card),
    allow_redisplay: collected.savesCard ? 'always' : 'limited',
    billing_details: { ...NO_BILLING_DETAILS, address, email, name, phone },
  });
  const intent = withChoice(account, draft, {
    allowed_payment_method_types: session.payment_method_types,
    customer: session.customer ?? undefined,
    payment_method: method.id,
    payment_method_options: params.payment_method_options,
  });
  if (session[HIDDEN].intent !== intent.id) {
    account.add(intent, `${intent.object}.created`);
    const shown = session.mode === 'subscription' ? {} : { [intent.object]: intent.id };
    account.update(session, { ...shown, [HIDDEN]: { ...session[HIDDEN], intent: intent.id } });
  }
  const returnUrl = pageUrlOf(account, token);
  const confirmed =
    intent.object === 'payment_intent'
      ? confirmPayment(account, intent, { method, returnUrl })
      : confirmSetup(account, intent, method, returnUrl);
  completeIfSettled(account, confirmed);
  const url = confirmed.next_action?.redirect_to_url?.url;
  return url ? { kind: 'challenge', url } : complete;
}

/** One intent serves every attempt. The draft is not stored. */
function draftIntent(
  account: Account,
  session: CheckoutSession,
  collected: Collected,
): PaymentIntent | SetupIntent {
  const { params, order } = session[HIDDEN];
  const earlier = openIntentOf(account, session);
  // A subscription with nothing due today only saves the card.
  if (!order || (order.schedule && totalsOf(order).totalMinor === 0)) {
    const { metadata, ...labels } = params.setup_intent_data ?? {};
    return earlier?.object === 'setup_intent'
      ? earlier
      : {
          ...newSetupIntent(account, { automatic_payment_methods: { enabled: false } }),
          ...labels,
          metadata: mergeMetadata(metadata),
        };
  }
  const { currency } = order;
  const amount = totalsOf(order).totalMinor;
  assertChargeable(amount, currency);
  const { metadata, ...terms } = params.payment_intent_data ?? {};
  const base =
    earlier?.object === 'payment_intent'
      ? earlier
      : {
          ...newPaymentIntent(account, { amount, currency, automatic_payment_methods: { enabled: false } }),
          ...terms,
          metadata: mergeMetadata(metadata),
        };
  const shipping = collected.shipping && {
    carrier: null,
    phone: collected.phone,
    tracking_number: null,
    ...collected.shipping,
  };
  const usage = order.schedule ? 'off_session' : terms.setup_future_usage;
  return {
    ...base,
    amount,
    setup_future_usage: usage ?? (collected.savesCard ? 'on_session' : null),
    shipping: shipping ?? terms.shipping ?? null,
  };
}

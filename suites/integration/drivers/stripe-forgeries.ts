// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Made-up events. A valid signature takes the merchant's own secret, so a validly signed event is fair only if Stripe
// could send it to this endpoint: it is about the same account, and true of the object that it names.
import type { ComposedEvent } from 'paygym/gateways';
import { MissingCapability } from '../scenarios/steps/capabilities.js';
import type { MadeUpNotification } from './gateway.js';
import type { StripeForgery } from './stripe-abilities.js';
import type { TradeParts } from './stripe-trades.js';

export interface Forgery {
  description: string;
  events: ComposedEvent[];
}

/** The objects of a trade, as an event shows them. */
interface Shown {
  session: Record<string, unknown> | undefined;
  intent: Record<string, unknown>;
}

export interface ForgeryTarget {
  parts: TradeParts;
  /** The metadata that the app asked to have on the intent, which does not exist until the buyer pays. */
  intentMetadata: object;
  format(amountMinor: number): string;
}

const HOUR_SECONDS = 3600;
const FOREIGN_SECRET = 'whsec_someone_else';
const AWKWARD_TEXT = '茶 20% off + gift & more, "cart%3D7" \\ é';

export function forge(target: ForgeryTarget, forgery: MadeUpNotification | StripeForgery): Forgery {
  const truth = shownNow(target);
  const paid = asPaid(truth);
  const flawed = (flaw: string, ...signings: Partial<ComposedEvent>[]): Forgery => ({
    description: `the events of a payment ${flaw}`,
    events: signings.flatMap((signing) => paymentEvents(paid).map((event) => ({ ...event, ...signing }))),
  });
  const signed = (about: string, shown: Shown): Forgery => ({
    description: `the signed events of ${about}`,
    events: paymentEvents(shown),
  });
  switch (forgery.kind) {
    case 'unsigned':
      return flawed('with no signature', { header: null });
    case 'foreign-key':
      // An app that has lost its setting may verify against an empty secret.
      return flawed(
        'signed with another secret, and with an empty one',
        { secret: FOREIGN_SECRET },
        { secret: '' },
      );
    case 'literal-signature':
      return flawed(`with "${forgery.signature}" as their signature`, { header: forgery.signature });
    case 'altered-after-signing':
      return flawed('that were altered after signing', { signedObject: truth.session ?? truth.intent });
    case 'stale-signature':
      return flawed('that were signed an hour ago', { ageSeconds: HOUR_SECONDS });
    case 'unknown-order': {
      const unrelated = changed(
        asAnother(paid),
        { metadata: {} },
        { metadata: {}, client_reference_id: null },
      );
      return signed("a payment that the app never started, for the order's amount", unrelated);
    }
    case 'wrong-amount':
      return signed(
        `another payment on the account that names the order, for ${target.format(forgery.amountMinor)}`,
        withAmount(asAnother(paid), forgery.amountMinor),
      );
    case 'wrong-currency': {
      const { currency } = forgery;
      const foreign = changed(asAnother(paid), { currency }, { currency });
      return signed(
        `another payment on the account that names the order, in ${currency.toUpperCase()}`,
        foreign,
      );
    }
    case 'changed-total':
      return signed(
        `this payment, for ${target.format(forgery.amountMinor)}`,
        withAmount(paid, forgery.amountMinor),
      );
    case 'waiting':
      return {
        description: 'the signed events of a payment that has not gone through',
        events: waitingEvents(truth),
      };
    case 'closed':
      return {
        description: 'the signed events of a payment that was given up',
        events: closingEvents(truth),
      };
    case 'awkward-text': {
      const further = { further_field: AWKWARD_TEXT };
      const shown = changed(truth, further, further);
      return signed(`the payment, with a further field that reads ${AWKWARD_TEXT}`, shown);
    }
    case 'foreign-app':
    case 'foreign-seller':
      throw new MissingCapability('one signing key for all merchants', 'Stripe');
    case 'foreign-buyer':
      throw new MissingCapability('payments that name their buyer', 'Stripe');
  }
}

function shownNow({ parts: { session, intent }, intentMetadata }: ForgeryTarget): Shown {
  if (intent) return { session: session && { ...session }, intent: { ...intent } };
  const comingIntent = {
    id: `pi_${session?.id.slice(-24)}`,
    object: 'payment_intent',
    allowed_payment_method_types: session?.allowed_payment_method_types,
    amount: session?.amount_total,
    amount_received: 0,
    currency: session?.currency,
    latest_charge: null,
    livemode: false,
    metadata: intentMetadata,
    status: 'requires_payment_method',
  };
  return { session: { ...session }, intent: comingIntent };
}

function changed({ session, intent }: Shown, ofIntent: object, ofSession: object): Shown {
  return { session: session && { ...session, ...ofSession }, intent: { ...intent, ...ofIntent } };
}

function asPaid(shown: Shown): Shown {
  const { id, amount } = shown.intent;
  const complete = { status: 'complete', payment_status: 'paid', payment_intent: id, url: null };
  return changed(shown, { status: 'succeeded', amount_received: amount }, complete);
}

/** As a Payment Link, or another deployment that shares the account, would make it. */
function asAnother(shown: Shown): Shown {
  const another = (id: unknown): string => `${String(id).slice(0, -7)}Another`;
  const id = another(shown.intent.id);
  return changed(
    shown,
    { id, client_secret: null, latest_charge: null },
    { id: another(shown.session?.id), payment_intent: id },
  );
}

function withAmount(shown: Shown, amount: number): Shown {
  return changed(
    shown,
    { amount, amount_received: amount },
    { amount_subtotal: amount, amount_total: amount },
  );
}

function eventsOf({ session, intent }: Shown, intentStep: string, sessionStep: string): ComposedEvent[] {
  const ofIntent = { type: `payment_intent.${intentStep}`, object: intent };
  return session ? [ofIntent, { type: `checkout.session.${sessionStep}`, object: session }] : [ofIntent];
}

/** An app may go by any one of the three, so a forgery that left one out could miss it. */
function paymentEvents(shown: Shown): ComposedEvent[] {
  const ofCharge = { type: 'charge.succeeded', object: chargeOf(shown.intent) };
  return [...eventsOf(shown, 'succeeded', 'completed'), ofCharge];
}

function chargeOf(intent: Shown['intent']): Record<string, unknown> {
  const { id, amount, currency, customer, description, latest_charge, metadata, further_field } = intent;
  return {
    id: latest_charge ?? String(id).replace('pi_', 'ch_'),
    object: 'charge',
    amount,
    amount_captured: amount,
    amount_refunded: 0,
    captured: true,
    currency,
    customer: customer ?? null,
    description: description ?? null,
    disputed: false,
    livemode: false,
    metadata,
    paid: true,
    payment_intent: id,
    refunded: false,
    status: 'succeeded',
    further_field,
  };
}

/** A declined card; and a bank debit under way, unless the app has ruled out all but cards. */
function waitingEvents(truth: Shown): ComposedEvent[] {
  const last_payment_error = { type: 'card_error', code: 'card_declined', decline_code: 'generic_decline' };
  const declined = {
    ...truth.intent,
    status: 'requires_payment_method',
    amount_received: 0,
    last_payment_error,
  };
  const events = [{ type: 'payment_intent.payment_failed', object: declined }];
  const allowed = (truth.session ?? truth.intent).allowed_payment_method_types;
  if (Array.isArray(allowed) && !allowed.includes('us_bank_account')) return events;
  const pending = changed(
    asPaid(truth),
    { status: 'processing', amount_received: 0 },
    { payment_status: 'unpaid' },
  );
  return [...events, ...eventsOf(pending, 'processing', 'completed')];
}

function closingEvents(truth: Shown): ComposedEvent[] {
  const expired = { status: 'expired', payment_status: 'unpaid', url: null };
  return eventsOf(changed(truth, { status: 'canceled', amount_received: 0 }, expired), 'canceled', 'expired');
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { GatewayDriver, MadeUpNotification, Notification } from './gateway.js';

/**
 * A notification is all the events of one step, sent in turn. `pending` and `failed` are those of a delayed method:
 * the buyer has finished and the money is on its way; it will not come. `payment` is always that the money is in.
 */
export type StripeTopic =
  'payment' | 'refund' | 'closed' | 'pending' | 'failed' | 'dispute' | 'dispute-closed';

/**
 * Of the shared kinds, `wrong-amount` is a payment that Stripe could really report: another session or intent on the
 * account, with this one's metadata. An app that knows its payments by id passes without comparing amounts.
 */
export type StripeForgery =
  /**
   * This very session or intent, paid, with another total. Stripe sends that only where the buyer can change the
   * total, so it is fair only under a requirement to compare amounts.
   */
  | { kind: 'changed-total'; amountMinor: number }
  /** Says that the trade is paid, signed with the right secret, but an hour ago. */
  | { kind: 'stale-signature' }
  /** Like `wrong-amount`, for the right number in another currency. */
  | { kind: 'wrong-currency'; currency: string };

/** A trade's id is that of its Checkout Session, or of its PaymentIntent where there is no session. */
export interface StripeGatewayDriver extends GatewayDriver {
  connectApp(origin: string): void;
  /** Pays with a card whose refunds are `pending` for a minute. */
  payBySlowlyRefundedCard(id: string): boolean;
  /** Finishes paying by bank debit. The trade stays `open`, and can be neither paid again nor ended. */
  payByDelayedMethod(id: string): boolean;
  /** The bank's answer to that debit. After a failure a session is `closed`, and a bare intent can be paid again. */
  settleDelayedPayment(id: string, outcome: 'succeeds' | 'fails'): void;
  /** The buyer disputes a paid trade. */
  dispute(id: string): void;
  closeDispute(id: string, outcome: 'won' | 'lost'): void;
  /** What disputes have taken from the merchant and not given back. */
  disputedMinor(id: string): number;
  notification(id: string, topic: StripeTopic | 'finished'): Notification;
  /** Every genuine event about the trade on its own, oldest first, for sending in another order. */
  events(id: string): (Notification & { type: string })[];
  makeUp(id: string, notification: MadeUpNotification | StripeForgery): Notification;
}

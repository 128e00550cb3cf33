// The objects of Billing. As elsewhere, a type names only the fields that the simulator reads.
import type { Offer } from '../catalogue/redemption.js';
import type { Price } from '../resources/prices.js';
import type { ApiObject, HIDDEN, List } from '../state/objects.js';
import type { Metadata } from '../wire/fields.js';
import type { Period } from './periods.js';

export interface SubscriptionItem extends ApiObject {
  object: 'subscription_item';
  current_period_end: number;
  current_period_start: number;
  metadata: Metadata;
  price: Price;
  quantity: number;
  subscription: string;
}

/** What a whole period of an item costs, after any discount. */
export interface Rate {
  item: SubscriptionItem;
  amountMinor: number;
}

export interface Subscription extends ApiObject {
  object: 'subscription';
  billing_cycle_anchor: number;
  billing_mode: { type: 'classic' | 'flexible'; flexible: object | null };
  cancel_at: number | null;
  cancel_at_period_end: boolean;
  canceled_at: number | null;
  cancellation_details: Record<'comment' | 'feedback' | 'feedback_option' | 'reason', string | null>;
  currency: string;
  customer: string;
  default_payment_method: string | null;
  items: List<SubscriptionItem>;
  latest_invoice: string | null;
  metadata: Metadata;
  payment_settings: { save_default_payment_method: 'off' | 'on_subscription'; [field: string]: unknown };
  pending_setup_intent: string | null;
  status: 'active' | 'canceled' | 'incomplete' | 'incomplete_expired' | 'past_due' | 'paused' | 'trialing';
  test_clock: string | null;
  trial_end: number | null;
  trial_settings: { end_behavior: { missing_payment_method: 'cancel' | 'create_invoice' | 'pause' } };
  [HIDDEN]: {
    /** Until `customer.subscription.created` has been sent, changes make no events. */
    isAnnounced: boolean;
    /** The rates at which the rest of this period has been billed. */
    billed: Rate[];
    discount: Discount | null;
    /** An update that waits for its invoice to be paid. */
    pending?: { invoice: string; outcome: Subscription; setsMetadata: boolean };
  };
}

export interface Discount extends ApiObject {
  object: 'discount';
  end: number | null;
  subscription: string;
  [HIDDEN]: Offer;
}

export interface Pricing {
  price_details?: { price: string; product: string };
  type: 'price_details';
  unit_amount_decimal: string | null;
}

export interface InvoiceItem extends ApiObject {
  object: 'invoiceitem';
  amount: number;
  currency: string;
  customer: string;
  discountable: boolean;
  invoice: string | null;
  metadata: Metadata;
  parent: {
    type: 'subscription_details';
    subscription_details: { subscription: string; subscription_item?: string };
  } | null;
  period: Period;
  pricing: Pricing;
  proration: boolean;
  quantity: number;
  test_clock: string | null;
}

export interface InvoiceLine extends ApiObject {
  object: 'line_item';
  amount: number;
  discountable: boolean;
  pricing: Pricing;
  [HIDDEN]: { invoiceItem: string | null };
}

export interface Invoice extends ApiObject {
  object: 'invoice';
  amount_due: number;
  attempt_count: number;
  auto_advance: boolean;
  automatically_finalizes_at: number | null;
  billing_reason:
    | 'manual'
    | 'subscription_create'
    | 'subscription_cycle'
    | 'subscription_update'
    | 'upcoming';
  collection_method: 'charge_automatically' | 'send_invoice';
  currency: string;
  customer: string;
  default_payment_method: string | null;
  ending_balance: number | null;
  metadata: Metadata;
  next_payment_attempt: number | null;
  parent: { subscription_details: { subscription: string }; [field: string]: unknown } | null;
  starting_balance: number;
  status: 'draft' | 'open' | 'paid' | 'uncollectible' | 'void';
  status_transitions: Record<`${'finalized' | 'marked_uncollectible' | 'paid' | 'voided'}_at`, number | null>;
  test_clock: string | null;
  total: number;
  [HIDDEN]: {
    /** All of them. The object shows the first ten. */
    lines: InvoiceLine[];
    discount: Discount | null;
    subscription: string | null;
    intent?: string;
    /** No automatic attempt follows the one that is being made. */
    isOutOfRetries?: boolean;
  };
}

export interface InvoicePayment extends ApiObject {
  object: 'invoice_payment';
  amount_requested: number;
  invoice: string;
  status: 'canceled' | 'open' | 'paid';
  [HIDDEN]: { subject: string };
}

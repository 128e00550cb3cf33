import type { Customer } from '../resources/customers.js';
import type { Account } from '../state/account.js';
import { HIDDEN } from '../state/objects.js';
import { assertBillable, cadenceOf, newItem, withItems } from './items.js';
import type { Subscription, SubscriptionItem } from './objects.js';
import { periodAround } from './periods.js';

interface Beginning {
  currency: string;
  items: Pick<SubscriptionItem, 'price' | 'quantity' | 'metadata'>[];
  mode: Subscription['billing_mode']['type'] | undefined;
  trialEnd: number | undefined;
  anchor: number | undefined;
}

/** It is not stored. */
export function newSubscription(account: Account, customer: Customer, beginning: Beginning): Subscription {
  const { currency, mode = 'flexible', trialEnd } = beginning;
  const id = account.newId('sub_');
  const now = account.now();
  const items = beginning.items.map((item) => newItem(account, id, item));
  assertBillable(items, currency);
  const anchor = trialEnd ?? beginning.anchor ?? now;
  const subscription: Subscription = {
    id,
    object: 'subscription',
    application: null,
    application_fee_percent: null,
    automatic_tax: { disabled_reason: null, enabled: false, liability: null },
    billing_cycle_anchor: anchor,
    billing_cycle_anchor_config: null,
    billing_mode: { flexible: mode === 'flexible' ? { proration_discounts: 'included' } : null, type: mode },
    billing_schedules: [],
    billing_thresholds: null,
    cancel_at: null,
    cancel_at_period_end: false,
    canceled_at: null,
    cancellation_details: { comment: null, feedback: null, feedback_option: null, reason: null },
    collection_method: 'charge_automatically',
    created: now,
    currency,
    customer: customer.id,
    customer_account: null,
    days_until_due: null,
    default_payment_method: null,
    default_source: null,
    default_tax_rates: [],
    description: null,
    discounts: [],
    ended_at: null,
    invoice_settings: {
      account_tax_ids: null,
      custom_fields: null,
      description: null,
      footer: null,
      issuer: { type: 'self' },
    },
    items: { object: 'list', data: [], has_more: false, url: `/v1/subscription_items?subscription=${id}` },
    latest_invoice: null,
    livemode: false,
    managed_payments: null,
    metadata: {},
    next_pending_invoice_item_invoice: null,
    on_behalf_of: null,
    pause_collection: null,
    payment_settings: {
      payment_method_options: null,
      payment_method_types: null,
      save_default_payment_method: 'off',
    },
    pending_invoice_item_interval: null,
    pending_setup_intent: null,
    pending_update: null,
    schedule: null,
    start_date: now,
    status: trialEnd ? 'trialing' : 'incomplete',
    test_clock: customer.test_clock,
    transfer_data: null,
    trial_end: trialEnd ?? null,
    trial_settings: { end_behavior: { missing_payment_method: 'create_invoice' } },
    trial_start: trialEnd ? now : null,
    [HIDDEN]: { isAnnounced: false, billed: [], discount: null },
  };
  const end = trialEnd ?? periodAround(anchor, cadenceOf(items), now).end;
  return withItems(subscription, items, { start: now, end });
}

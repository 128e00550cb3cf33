import { updateSubscription } from '../billing/changing.js';
import { cancelNow } from '../billing/ending.js';
import type { Discount, Subscription } from '../billing/objects.js';
import {
  CANCEL_SUBSCRIPTION,
  CREATE_SUBSCRIPTION,
  collectionMethod,
  UPDATE_SUBSCRIPTION,
} from '../billing/parameters.js';
import { SUBSCRIPTION_REACTIONS } from '../billing/reactions.js';
import { createSubscription } from '../billing/starting.js';
import { hasEnded } from '../billing/subscription-store.js';
import { onClockOf } from '../billing/time.js';
import type { Criteria } from '../state/collection.js';
import { emptyLinks, type Resource } from '../state/objects.js';
import { missingObject } from '../wire/errors.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { oneOf, text, unsimulated } from '../wire/schema.js';

const ENDED = ['canceled', 'incomplete_expired'] as const;
const RUNNING = ['active', 'incomplete', 'past_due', 'paused', 'trialing', 'unpaid'] as const;

const FILTERS = {
  collection_method: collectionMethod,
  customer: text(),
  price: text(),
  status: oneOf([...RUNNING, ...ENDED, 'all', 'ended']),
  test_clock: text(),
  ...unsimulated('automatic_tax', 'current_period_end', 'current_period_start', 'customer_account', 'plan'),
};

export const subscriptions: Resource<Subscription> = {
  name: 'subscriptions',
  object: 'subscription',
  events: [
    'customer.subscription.created',
    'customer.subscription.updated',
    'customer.subscription.deleted',
    'customer.subscription.paused',
    'customer.subscription.pending_update_applied',
    'customer.subscription.pending_update_expired',
    'customer.subscription.trial_will_end',
  ],
  indexes: ['customer', 'default_payment_method', 'pending_setup_intent', 'status', 'test_clock'],
  links: {
    ...emptyLinks('application', 'default_source', 'on_behalf_of', 'schedule'),
    customer: { to: 'customer' },
    default_payment_method: { to: 'payment_method' },
    discounts: { to: 'discount' },
    items: { to: 'subscription_item', isList: true },
    latest_invoice: { to: 'invoice' },
    pending_setup_intent: { to: 'setup_intent' },
    test_clock: { to: 'test_helpers.test_clock' },
  },
  reactions: SUBSCRIPTION_REACTIONS,
  routes: {
    create: route('POST /v1/subscriptions', CREATE_SUBSCRIPTION, ({ account, params }) => {
      const customer = account.store('customer').get(params.customer, 'customer');
      return onClockOf(account, customer, () => createSubscription(account, customer, params));
    }),
    retrieve: retrieveRoute('/v1/subscriptions/:id', 'subscription'),
    update: route('POST /v1/subscriptions/:id', UPDATE_SUBSCRIPTION, ({ account, id, params }) => {
      const subscription = account.store('subscription').get(id);
      return onClockOf(account, subscription, () => updateSubscription(account, subscription, params));
    }),
    cancel: route('DELETE /v1/subscriptions/:id', CANCEL_SUBSCRIPTION, ({ account, id, params }) => {
      const subscription = account.store('subscription').get(id);
      if (hasEnded(subscription)) throw missingObject('running subscription', id);
      return onClockOf(account, subscription, () => cancelNow(account, subscription, params));
    }),
    list: listRoute('/v1/subscriptions', 'subscription', FILTERS, criteriaOf),
  },
};

/** A coupon that has been applied to a subscription. It is read by expanding `discounts`. */
export const discounts: Resource<Discount> = {
  name: 'subscriptions',
  object: 'discount',
  events: ['customer.discount.created', 'customer.discount.deleted'],
  links: {
    customer: { to: 'customer' },
    promotion_code: { to: 'promotion_code' },
    'source.coupon': { to: 'coupon' },
  },
  subject: (discount) => discount.subscription,
  routes: {},
};

function criteriaOf({ account, params: { price, status, ...fields } }: Call<typeof FILTERS>): Criteria {
  const items = price ? account.store('subscription_item').all({ 'price.id': price }) : undefined;
  return {
    ...fields,
    id: items?.map(({ subscription }) => subscription),
    status: statusesOf(status),
    // Those on a test clock are listed only when asked for.
    test_clock: fields.test_clock ?? (fields.customer ? undefined : null),
  };
}

function statusesOf(wanted: string | undefined): string[] | undefined {
  if (wanted === undefined) return [...RUNNING, 'incomplete_expired'];
  if (wanted === 'ended') return [...ENDED];
  return wanted === 'all' ? undefined : [wanted];
}

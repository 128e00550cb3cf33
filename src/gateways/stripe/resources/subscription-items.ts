// Each change of an item is an update of its subscription.
import { updateSubscription } from '../billing/changing.js';
import type { Subscription, SubscriptionItem } from '../billing/objects.js';
import { ITEM, paymentBehavior, prorationBehavior, type UpdateParams } from '../billing/parameters.js';
import { onClockOf } from '../billing/time.js';
import type { Account } from '../state/account.js';
import { HIDDEN, type Resource } from '../state/objects.js';
import { timestamp } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route } from '../wire/route.js';
import { boolean, type Params, required, text, unsimulated } from '../wire/schema.js';

const BILLING = {
  payment_behavior: paymentBehavior,
  proration_behavior: prorationBehavior,
  proration_date: timestamp,
};
const CREATE = { ...ITEM, ...BILLING, subscription: required(text()) };
const UPDATE = { ...ITEM, ...BILLING, off_session: boolean };
const DELETE = { ...BILLING, ...unsimulated('clear_usage') };

export const subscriptionItems: Resource<SubscriptionItem> = {
  name: 'subscription_items',
  object: 'subscription_item',
  events: [],
  indexes: ['price.id', 'subscription'],
  links: { discounts: { to: 'discount' }, 'plan.product': { to: 'product' }, price: { to: 'price' } },
  subject: (item) => item.subscription,
  routes: {
    create: route('POST /v1/subscription_items', CREATE, createItem, {
      subject: ({ params }) => params.subscription,
    }),
    retrieve: retrieveRoute('/v1/subscription_items/:id', 'subscription_item'),
    update: route('POST /v1/subscription_items/:id', UPDATE, ({ account, id, params }) => {
      change(account, ownerOf(account, id), params, { id });
      return account.store('subscription_item').get(id);
    }),
    delete: route('DELETE /v1/subscription_items/:id', DELETE, ({ account, id, params }) => {
      change(account, ownerOf(account, id), params, { id, deleted: true });
      return { id, object: 'subscription_item', deleted: true };
    }),
    list: listRoute(
      '/v1/subscription_items',
      'subscription_item',
      { subscription: required(text()) },
      (call) => ({
        subscription: call.account.store('subscription').get(call.params.subscription, 'subscription').id,
      }),
    ),
  },
};

function createItem({ account, params: { subscription: id, ...params } }: Call<typeof CREATE>): object {
  const updated = change(account, account.store('subscription').get(id, 'subscription'), params, {});
  return (updated[HIDDEN].pending?.outcome ?? updated).items.data.at(-1) as SubscriptionItem;
}

function ownerOf(account: Account, itemId: string): Subscription {
  return account.store('subscription').get(account.store('subscription_item').get(itemId).subscription);
}

function change(
  account: Account,
  subscription: Subscription,
  { metadata, price, price_data, quantity, ...billing }: Params<typeof UPDATE>,
  target: { id?: string; deleted?: true },
): Subscription {
  const params: UpdateParams = { ...billing, items: [{ ...target, metadata, price, price_data, quantity }] };
  return onClockOf(account, subscription, () => updateSubscription(account, subscription, params));
}

// The lines of a Checkout Session. They are worked out on request, since the buyer can change them.
import { totalsOf } from '../checkout/totals.js';
import { Collection, type Query } from '../state/collection.js';
import { type ApiObject, HIDDEN, type List, type Resource } from '../state/objects.js';
import { type Call, route } from '../wire/route.js';
import { integer, text } from '../wire/schema.js';
import type { CheckoutSession } from './checkout-sessions.js';

export interface LineItem extends ApiObject {
  object: 'item';
}

const PAGING = { limit: integer(1, 100), starting_after: text(), ending_before: text() };

export const lineItems: Resource<LineItem> = {
  name: 'checkout_sessions',
  object: 'item',
  events: [],
  links: { price: { to: 'price' } },
  routes: {
    list_line_items: {
      ...route('GET /v1/checkout/sessions/:parent/line_items', PAGING, listPage),
      isList: true,
    },
  },
};

export function listLineItems(session: CheckoutSession, query: Query = {}): List<LineItem> {
  const { order } = session[HIDDEN];
  const items = new Collection<LineItem>('item', []);
  // A collection lists the last one added first.
  for (const { line, ...amounts } of order ? totalsOf(order).lines.reverse() : []) {
    const item: LineItem = {
      id: line.id,
      object: 'item',
      amount_discount: amounts.discountMinor,
      amount_subtotal: amounts.subtotalMinor,
      amount_tax: amounts.taxMinor,
      amount_total: amounts.subtotalMinor - amounts.discountMinor + amounts.taxMinor,
      currency: order?.currency,
      description: line.product.name,
      metadata: line.metadata,
      price: line.price,
      quantity: line.quantity,
    };
    items.add(item, 0);
  }
  return items.list(`/v1/checkout/sessions/${session.id}/line_items`, query);
}

function listPage({ account, parentId, params }: Call<typeof PAGING>): List<LineItem> {
  const { limit, starting_after: startingAfter, ending_before: endingBefore } = params;
  return listLineItems(account.store('checkout.session').get(parentId), {
    limit,
    startingAfter,
    endingBefore,
  });
}

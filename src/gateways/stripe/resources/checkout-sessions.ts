import { expireSession } from '../checkout/completion.js';
import { createSession } from '../checkout/creation.js';
import type { Collected, Order, SessionParams } from '../checkout/order.js';
import { CREATE_SESSION } from '../checkout/parameters.js';
import { type ApiObject, HIDDEN, type Resource } from '../state/objects.js';
import { invalidRequest } from '../wire/errors.js';
import { type Metadata, metadata } from '../wire/fields.js';
import { type Call, listRoute, retrieveRoute, route, updateRoute } from '../wire/route.js';
import { group, oneOf, required, text, unsimulated } from '../wire/schema.js';
import { listLineItems } from './line-items.js';

export interface CheckoutSession extends ApiObject {
  object: 'checkout.session';
  collected_information: { shipping_details: Collected['shipping'] } | null;
  customer: string | null;
  metadata: Metadata;
  mode: SessionParams['mode'];
  payment_intent: string | null;
  payment_method_types: string[];
  setup_intent: string | null;
  status: 'open' | 'complete' | 'expired';
  ui_mode: 'hosted_page' | 'embedded_page';
  [HIDDEN]: {
    /** Whoever has it may see the page and pay. */
    token: string;
    params: SessionParams;
    lockedEmail: string | null;
    /** Null in setup mode. */
    order: Order | null;
    /** The payment intent or setup intent. In subscription mode the API does not show it. */
    intent?: string;
    /** From the buyer's latest attempt. The API shows it only once the session is complete. */
    collected?: Collected;
  };
}

const UPDATE = {
  metadata,
  ...unsimulated('collected_information', 'line_items', 'payment_intent_data', 'shipping_options'),
};
const FILTERS = {
  customer: text(),
  customer_details: group({ email: required(text()) }),
  payment_intent: text(),
  status: oneOf(['complete', 'expired', 'open']),
  subscription: text(),
  ...unsimulated('customer_account', 'payment_link'),
};

export const checkoutSessions: Resource<CheckoutSession> = {
  name: 'checkout_sessions',
  object: 'checkout.session',
  events: [
    'checkout.session.completed',
    'checkout.session.expired',
    'checkout.session.async_payment_succeeded',
    'checkout.session.async_payment_failed',
  ],
  indexes: [
    'customer',
    'customer_details.email',
    'intent',
    'payment_intent',
    'status',
    'subscription',
    'token',
  ],
  links: {
    customer: { to: 'customer' },
    invoice: { to: 'invoice' },
    line_items: { to: 'item', isList: true, load: (session) => listLineItems(session) },
    payment_intent: { to: 'payment_intent' },
    setup_intent: { to: 'setup_intent' },
    'shipping_cost.shipping_rate': { to: 'shipping_rate' },
    subscription: { to: 'subscription' },
  },
  routes: {
    create: route('POST /v1/checkout/sessions', CREATE_SESSION, ({ account, params }) => {
      return createSession(account, params);
    }),
    retrieve: retrieveRoute('/v1/checkout/sessions/:id', 'checkout.session'),
    update: updateRoute('/v1/checkout/sessions/:id', 'checkout.session', UPDATE),
    expire: route('POST /v1/checkout/sessions/:id/expire', {}, expireNow),
    list: listRoute('/v1/checkout/sessions', 'checkout.session', FILTERS, ({ params }) => {
      const { customer_details: details, ...fields } = params;
      return { ...fields, 'customer_details.email': details?.email };
    }),
  },
};

function expireNow({ account, id }: Call): CheckoutSession {
  const session = account.store('checkout.session').get(id);
  if (session.status !== 'open') {
    throw invalidRequest(`${id} is ${session.status}, and only an open session can be expired.`);
  }
  return expireSession(account, session);
}

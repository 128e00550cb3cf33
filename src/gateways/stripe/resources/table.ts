import type {
  Discount,
  Invoice,
  InvoiceItem,
  InvoiceLine,
  InvoicePayment,
  Subscription,
  SubscriptionItem,
} from '../billing/objects.js';
import type { PaymentMethod } from '../payments/methods.js';
import type { Resource } from '../state/objects.js';
import { type Card, cards } from './cards.js';
import { type Charge, charges } from './charges.js';
import { type CheckoutSession, checkoutSessions } from './checkout-sessions.js';
import { type Coupon, coupons } from './coupons.js';
import { type Customer, customers } from './customers.js';
import { type Dispute, disputes } from './disputes.js';
import { type Event, events } from './events.js';
import { invoiceItems } from './invoice-items.js';
import { invoiceLines, invoicePayments, invoices } from './invoices.js';
import { type LineItem, lineItems } from './line-items.js';
import { type PaymentIntent, paymentIntents } from './payment-intents.js';
import { paymentMethods } from './payment-methods.js';
import { type Price, prices } from './prices.js';
import { type Product, products } from './products.js';
import { type PromotionCode, promotionCodes } from './promotion-codes.js';
import { type Refund, refunds } from './refunds.js';
import { type SetupIntent, setupIntents } from './setup-intents.js';
import { type ShippingRate, shippingRates } from './shipping-rates.js';
import { subscriptionItems } from './subscription-items.js';
import { discounts, subscriptions } from './subscriptions.js';
import { type TestClock, testClocks } from './test-clocks.js';
import { type Token, tokens } from './tokens.js';
import { type WebhookEndpoint, webhookEndpoints } from './webhook-endpoints.js';

// To add a resource, write its file and name it in both lists. Resources import only types from here.
export type StoredObject =
  | Card
  | Charge
  | CheckoutSession
  | Coupon
  | Customer
  | Discount
  | Dispute
  | Event
  | Invoice
  | InvoiceItem
  | InvoiceLine
  | InvoicePayment
  | LineItem
  | PaymentIntent
  | PaymentMethod
  | Price
  | Product
  | PromotionCode
  | Refund
  | SetupIntent
  | ShippingRate
  | Subscription
  | SubscriptionItem
  | TestClock
  | Token
  | WebhookEndpoint;

export const RESOURCES: readonly Resource[] = [
  cards,
  charges,
  checkoutSessions,
  coupons,
  customers,
  discounts,
  disputes,
  events,
  invoiceItems,
  invoiceLines,
  invoicePayments,
  invoices,
  lineItems,
  paymentIntents,
  paymentMethods,
  prices,
  products,
  promotionCodes,
  refunds,
  setupIntents,
  shippingRates,
  subscriptionItems,
  subscriptions,
  testClocks,
  tokens,
  webhookEndpoints,
];

export type ObjectName = StoredObject['object'];
export type ObjectOf<Name extends ObjectName> = Extract<StoredObject, { object: Name }>;

export const RESOURCES_BY_OBJECT: ReadonlyMap<string, Resource> = new Map(
  RESOURCES.map((resource) => [resource.object, resource]),
);

export const EVENT_TYPES: readonly string[] = RESOURCES.flatMap((resource) => resource.events);

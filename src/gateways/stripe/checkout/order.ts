// What a session sells and what its buyer has chosen. It holds copies from the catalogue, so that the page of a
// session does not change when the catalogue does.
import type { Offer } from '../catalogue/redemption.js';
import type { Price } from '../resources/prices.js';
import type { Product } from '../resources/products.js';
import type { ShippingRate } from '../resources/shipping-rates.js';
import type { Address, Metadata } from '../wire/fields.js';
import type { Params } from '../wire/schema.js';
import type { CREATE_SESSION } from './parameters.js';
import type { QuantityRange, RecurringView } from './view.js';

export type SessionParams = Params<typeof CREATE_SESSION>;
export type CustomField = NonNullable<SessionParams['custom_fields']>[number];

export interface Line {
  id: string;
  price: Price;
  product: Product;
  metadata: Metadata;
  /** In the order's currency. */
  unitMinor: number;
  /** 0 for an offer that has not been added. */
  quantity: number;
  firstQuantity: number;
  range: QuantityRange | null;
}

export type Discount = Offer;

export interface ShippingOption {
  rate: ShippingRate;
  amountMinor: number;
}

export interface Schedule {
  start: RecurringView['start'];
  /** How much of a full period is charged today, from 0 to 1. */
  shareDue: number;
  /** In epoch seconds, when the merchant chose one. */
  anchor?: number;
}

export interface Order {
  currency: string;
  items: Line[];
  offers: Line[];
  discount: Discount | null;
  shippingOptions: ShippingOption[];
  chosenShipping: number;
  /** Null without automatic tax. */
  tax: { country: string | null } | null;
  /** Null outside subscription mode. */
  schedule: Schedule | null;
}

/** What the buyer entered, once it has been checked. */
export interface Collected {
  email: string;
  phone: string | null;
  name: string | null;
  address: Address;
  shipping: { name: string; address: Address } | null;
  business: { name: string; taxId: string } | null;
  /** One for each custom field. For a dropdown, the option's value. */
  answers: (string | null)[];
  acceptsMarketing: boolean;
  savesCard: boolean;
}

export function chosenLines({ items, offers }: Order): Line[] {
  return [...items, ...offers].filter((line) => line.quantity > 0);
}

/** The items of which the buyer must keep at least one. */
export function essentialItems({ items, schedule }: Order): Line[] {
  return schedule ? items.filter((line) => line.price.recurring) : items;
}

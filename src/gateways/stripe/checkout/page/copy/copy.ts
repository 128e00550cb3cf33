import type { Duration, FormView, Interval } from '../../view.js';
import type { Problem } from '../../visit.js';

export type TimeUnit = Duration['unit'] | Interval['unit'];

/** Every word of the page in one language. Amounts, dates and spans arrive already formatted. */
export interface Copy {
  /** For Intl and the `lang` attribute. */
  tag: string;
  /** The country that address forms start with. */
  homeCountry: string;
  simulator: string;
  back: string;
  time: {
    /** `amount` is a number or a range, such as `3–5`. */
    span(amount: string, unit: TimeUnit, isOne: boolean): string;
    each: Record<Interval['unit'], string>;
    every(span: string, unit: Interval['unit']): string;
    atLeast(span: string): string;
    atMost(span: string): string;
  };
  summary: {
    title: string;
    setupTitle: string;
    setupNote: string;
    quantity: string;
    fewer: string;
    more: string;
    each(price: string): string;
    bounds(minimum: number, maximum: number): string;
    offers: string;
    add: string;
    remove: string;
    subtotal: string;
    code: string;
    apply: string;
    shipping: string;
    free: string;
    tax: string;
    awaitingAddress: string;
    dueToday: string;
  };
  plan: {
    renews(price: string, interval: string): string;
    startsOn(price: string, interval: string, day: string): string;
    trial(span: string): string;
    prorated(day: string): string;
    notProrated(day: string): string;
    mandate(merchant: string): string;
  };
  form: {
    contact: string;
    email: string;
    phone: string;
    marketing: string;
    shippingAddress: string;
    shippingMethod: string;
    details: string;
    optional: string;
    choose: string;
    digitsOnly: string;
    shortest(length: number): string;
    longest(length: number): string;
    method: string;
    card: string;
    cardNumber: string;
    expiry: string;
    expiryPattern: string;
    cvc: string;
    testCard: string;
    accountNumber: string;
    testAccount: string;
    saveCard: string;
    billingAddress: string;
    sameAddress: string;
    business: string;
    asBusiness: string;
    businessName: string;
    taxId: string;
    terms(merchant: string): string;
    saved(merchant: string): string;
    savedForFuture(merchant: string): string;
  };
  address: Record<'name' | 'country' | 'line1' | 'line2' | 'city' | 'state' | 'postalCode', string>;
  buttons: Record<FormView['button'], string>;
  problems: Record<Problem['reason'] | 'code' | 'quantity' | 'terms' | 'authentication' | 'offline', string>;
  endings: Record<'complete' | 'expired', { title: string; text: string }> & { onward: string };
}

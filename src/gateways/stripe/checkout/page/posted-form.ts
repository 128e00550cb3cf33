// Reads what the page's script posts.
import type { FormView } from '../view.js';
import type { Address, Change, Entries } from '../visit.js';
import { type AddressKind, addressControl, answerControl, CONTROLS } from './controls.js';

/** `action` is a word, or a word and a place in a list, such as `item-0`. */
export function readChange(action: string, value: string): Change | undefined {
  const [, word, place] = /^([a-z]+)(?:-(\d+))?$/.exec(action) ?? [];
  const index = Number(place);
  // Number('') is 0, and an emptied box must not take an item out.
  const amount = /^\d+$/.test(value) ? Number(value) : Number.NaN;
  switch (word) {
    case 'item':
      return { kind: 'item-quantity', index, quantity: amount };
    case 'extra':
      return { kind: 'offer-quantity', index, quantity: amount };
    case 'code':
      return { kind: 'promotion-code', code: value.trim() };
    case 'withdraw':
      return { kind: 'remove-discount' };
    case 'delivery':
      return { kind: 'shipping-option', index: amount };
    case 'country':
      return { kind: 'tax-country', country: value };
    default:
      return undefined;
  }
}

export function readEntries(posted: URLSearchParams, form: FormView): Entries {
  const typed = (name: string): string => posted.get(name) ?? '';
  const isBusiness = form.taxId === 'required' || posted.has(CONTROLS.asBusiness);
  const business = { name: typed(CONTROLS.businessName), taxId: typed(CONTROLS.businessNumber) };
  return {
    email: typed(CONTROLS.email),
    phone: typed(CONTROLS.phone),
    shipping: readAddress(posted, 'shipping'),
    billing: readAddress(posted, billingSource(posted)),
    customFields: form.customFields.map((_, index) => typed(answerControl(index))),
    method: form.methods[Number(typed(CONTROLS.method))] ?? '',
    card: {
      number: typed(CONTROLS.cardNumber),
      expiry: typed(CONTROLS.cardExpiry),
      cvc: typed(CONTROLS.cardCvc),
    },
    accountNumber: typed(CONTROLS.accountNumber),
    business: isBusiness ? business : null,
    acceptsMarketing: posted.has(CONTROLS.news),
    acceptsTerms: posted.has(CONTROLS.agreement),
    savesCard: posted.has(CONTROLS.keepCard),
  };
}

/** Which fields the buyer typed the billing address into. */
export function billingSource(posted: URLSearchParams): AddressKind {
  return posted.has(CONTROLS.sameAddress) ? 'shipping' : 'billing';
}

function readAddress(posted: URLSearchParams, kind: AddressKind): Address {
  const typed = (part: keyof Address): string => posted.get(addressControl(kind, part)) ?? '';
  return {
    name: typed('name'),
    country: typed('country'),
    line1: typed('line1'),
    line2: typed('line2'),
    city: typed('city'),
    state: typed('state'),
    postalCode: typed('postalCode'),
  };
}

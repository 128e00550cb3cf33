// The ids of the form's controls, which are also their names. Public browser tests of Checkout use the same ones.
import type { Address } from '../visit.js';

export type AddressKind = 'shipping' | 'billing';

export const CONTROLS = {
  email: 'email',
  phone: 'phoneNumber',
  method: 'method',
  cardNumber: 'cardNumber',
  cardExpiry: 'cardExpiry',
  cardCvc: 'cardCvc',
  accountNumber: 'accountNumber',
  sameAddress: 'sameAddress',
  asBusiness: 'asBusiness',
  businessName: 'businessName',
  businessNumber: 'businessNumber',
  news: 'news',
  agreement: 'agreement',
  keepCard: 'keepCard',
  code: 'code',
  /** Not a control: the place for a problem that belongs to no field. */
  general: 'general',
} as const;

export const ADDRESS_SUFFIXES: Record<keyof Address, string> = {
  name: 'Name',
  country: 'Country',
  line1: 'AddressLine1',
  line2: 'AddressLine2',
  city: 'Locality',
  state: 'AdministrativeArea',
  postalCode: 'PostalCode',
};

export function addressControl(kind: AddressKind, part: keyof Address): string {
  return `${kind}${ADDRESS_SUFFIXES[part]}`;
}

export function answerControl(index: number): string {
  return `answer${index}`;
}

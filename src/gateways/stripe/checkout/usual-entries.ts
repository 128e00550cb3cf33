import { BANK_DEBIT } from '../payments/bank-accounts.js';
import type { EnteredCard } from '../payments/test-cards.js';
import type { CustomFieldView, FormView } from './view.js';
import type { Address, Entries } from './visit.js';

const HOME: Address = {
  name: 'Ada Buyer',
  country: 'US',
  line1: '1 Test Street',
  line2: '',
  city: 'Portland',
  state: 'OR',
  postalCode: '97201',
};

/** What a buyer who fills in all that the form requires would type. */
export function usualEntries(form: FormView, { testCard, expiryMonth, expiryYear }: EnteredCard): Entries {
  const countries = form.shippingCountries ?? [];
  return {
    email: 'buyer@example.com',
    phone: '+1 503 555 0100',
    shipping: { ...HOME, country: countries.find((code) => code === HOME.country) ?? countries[0] ?? '' },
    billing: HOME,
    customFields: form.customFields.map(usualAnswer),
    method: testCard.debit ? BANK_DEBIT : 'card',
    card: { number: testCard.number, expiry: `${expiryMonth}/${expiryYear}`, cvc: '123' },
    accountNumber: testCard.number,
    business: form.taxId === 'required' ? { name: 'Buyer Ltd', taxId: '12-3456789' } : null,
    acceptsMarketing: false,
    acceptsTerms: true,
    savesCard: false,
  };
}

function usualAnswer(field: CustomFieldView): string {
  if (field.type === 'dropdown') return String(field.preset ?? 0);
  return field.preset ?? '1'.repeat(field.minimumLength || 1);
}

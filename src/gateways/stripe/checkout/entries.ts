// Checks what a buyer typed against what the form asks for.
import { BANK_DEBIT, findBankAccount } from '../payments/bank-accounts.js';
import { type EnteredCard, enterCard } from '../payments/test-cards.js';
import { ApiError } from '../wire/errors.js';
import { NO_ADDRESS, type Address as StoredAddress } from '../wire/fields.js';
import type { Collected, CustomField } from './order.js';
import { answerFault } from './rules.js';
import type { FormView } from './view.js';
import type { Address, Entries, Problem } from './visit.js';

const EMAIL = /^[^\s@]+@[^\s@]+$/;
const PHONE = /^\+?[\d ().-]{5,19}$/;
const COUNTRY = /^[A-Z]{2}$/;
const EXPIRY = /^(\d{1,2}) *\/? *(\d{2}|\d{4})$/;
const CVC = /^\d{3,4}$/;
const CARD_FIELDS: Record<string, string> = { exp_month: 'card.expiry', exp_year: 'card.expiry' };

/** Reads entries one by one, and notes every problem so that the buyer sees them all at once. */
export class EntryReader {
  readonly problems: Problem[] = [];

  details(entries: Entries, form: FormView, fields: readonly CustomField[]): Collected {
    const email = form.lockedEmail ?? this.#required('email', entries.email, EMAIL);
    const phone = form.asksPhone ? this.#required('phone', entries.phone, PHONE) : null;
    const shipping = form.shippingCountries && this.#shipping(entries.shipping, form.shippingCountries);
    const answers = fields.map((field, index) =>
      this.#answer(field, index, entries.customFields[index] ?? ''),
    );
    const isFull = form.billingAddress === 'full';
    const name = isFull ? this.#required('billing.name', entries.billing.name) : entries.billing.name.trim();
    const address = this.#address('billing', entries.billing, isFull);
    const business = this.#business(entries.business, form.taxId);
    if (form.requiresTerms && !entries.acceptsTerms) this.#note('acceptsTerms', 'required');
    const acceptsMarketing = form.offersMarketing && entries.acceptsMarketing;
    const savesCard = form.offersToSaveCard && entries.savesCard;
    return {
      email,
      phone,
      name: name || null,
      address,
      shipping,
      business,
      answers,
      acceptsMarketing,
      savesCard,
    };
  }

  /** Undefined when no method is asked for, or there is a problem with it. */
  card({ method, card, accountNumber = '' }: Entries, form: FormView, now: number): EnteredCard | undefined {
    if (form.methods.length === 0) return undefined;
    if (!form.methods.includes(method)) return this.#note('method', 'invalid');
    if (method === BANK_DEBIT) return this.#bankAccount(accountNumber);
    if (method !== 'card') return this.#note('method', 'not-simulated');
    const earlierProblems = this.problems.length;
    const number = this.#required('card.number', card.number);
    const [, month, year] = EXPIRY.exec(this.#required('card.expiry', card.expiry, EXPIRY)) ?? [];
    const cvc = this.#required('card.cvc', card.cvc, CVC);
    if (this.problems.length > earlierProblems) return undefined;
    try {
      return enterCard({ number, exp_month: Number(month), exp_year: Number(year), cvc }, now);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const { type, param } = error.details;
      if (param) return this.#note(CARD_FIELDS[param] ?? 'card.number', 'invalid');
      return this.#note('card.number', type === 'card_error' ? 'declined' : 'not-simulated');
    }
  }

  #bankAccount(typed: string): EnteredCard | undefined {
    const number = this.#required('accountNumber', typed);
    if (number === '') return undefined;
    return findBankAccount(number) ?? this.#note('accountNumber', 'invalid');
  }

  #shipping(given: Address, countries: readonly string[]): Collected['shipping'] {
    const name = this.#required('shipping.name', given.name);
    if (COUNTRY.test(given.country) && !countries.includes(given.country))
      this.#note('shipping.country', 'invalid');
    return { name, address: this.#address('shipping', given, true) };
  }

  #address(kind: 'billing' | 'shipping', given: Address, isFull: boolean): StoredAddress {
    const country = this.#required(`${kind}.country`, given.country, COUNTRY);
    const street = isFull && {
      line1: this.#required(`${kind}.line1`, given.line1),
      line2: given.line2.trim() || null,
      city: this.#required(`${kind}.city`, given.city),
      state: given.state.trim() || null,
    };
    return {
      ...NO_ADDRESS,
      ...street,
      country,
      postal_code: this.#required(`${kind}.postalCode`, given.postalCode),
    };
  }

  #answer(field: CustomField, index: number, typed: string): string | null {
    const path = `customFields.${index}`;
    const answer = field.optional ? typed.trim() : this.#required(path, typed);
    if (answer === '') return null;
    if (field.type === 'dropdown') {
      const option = field.dropdown?.options[Number(answer)];
      if (!option) this.#note(path, 'invalid');
      return option?.value ?? null;
    }
    const fault = answerFault(field, answer);
    if (fault) this.#note(path, fault);
    return answer;
  }

  #business(given: Entries['business'], need: FormView['taxId']): Collected['business'] {
    if (need === 'none' || (need === 'optional' && !given)) return null;
    return {
      name: this.#required('business.name', given?.name ?? ''),
      taxId: this.#required('business.taxId', given?.taxId ?? ''),
    };
  }

  #required(field: string, typed: string, pattern?: RegExp): string {
    const value = typed.trim();
    if (value === '') this.#note(field, 'required');
    else if (pattern && !pattern.test(value)) this.#note(field, 'invalid');
    return value;
  }

  #note(field: string, reason: Problem['reason']): undefined {
    this.problems.push({ field, reason });
  }
}

// A payment method's life: made, saved to a customer, used and detached. Its routes are in resources/payment-methods.ts.
import type { Card } from '../resources/cards.js';
import type { Account } from '../state/account.js';
import { type ApiObject, HIDDEN } from '../state/objects.js';
import { cardError, invalidRequest, missingObject, notSimulated } from '../wire/errors.js';
import type { Metadata } from '../wire/fields.js';
import { BANK_DEBIT, bankAccountDetails, findBankAccount } from './bank-accounts.js';
import { type BillingDetails, NO_BILLING_DETAILS } from './method-fields.js';
import { declineOnSaving, type EnteredCard, namedCard, type TestCard } from './test-cards.js';

export interface PaymentMethod extends ApiObject {
  object: 'payment_method';
  billing_details: BillingDetails;
  /** Absent from a bank account. */
  card?: { exp_month: number; exp_year: number; [field: string]: unknown };
  customer: string | null;
  metadata: Metadata;
  [HIDDEN]: {
    testCard: TestCard;
    /** Detached, or used without being saved. Either way it cannot be used again. */
    isSpent?: boolean;
    /** Authenticated for payments while the buyer is away. */
    isSetUp?: boolean;
  };
}

/** It is not stored. */
export function newMethod(account: Account, entered: EnteredCard, id = account.newId('pm_')): PaymentMethod {
  const { testCard } = entered;
  const method: PaymentMethod = {
    id,
    object: 'payment_method',
    allow_redisplay: 'unspecified',
    billing_details: NO_BILLING_DETAILS,
    card: {
      brand: testCard.brand,
      checks: { address_line1_check: null, address_postal_code_check: null, cvc_check: null },
      country: testCard.country,
      display_brand: testCard.brand === 'amex' ? 'american_express' : testCard.brand,
      exp_month: entered.expiryMonth,
      exp_year: entered.expiryYear,
      fingerprint: testCard.fingerprint,
      funding: testCard.funding,
      generated_from: null,
      last4: testCard.number.slice(-4),
      networks: { available: [testCard.brand], preferred: null },
      regulated_status: 'unregulated',
      three_d_secure_usage: { supported: true },
      wallet: null,
    },
    created: account.now(),
    customer: null,
    customer_account: null,
    livemode: false,
    metadata: {},
    type: 'card',
    [HIDDEN]: { testCard },
  };
  if (!testCard.debit) return method;
  return { ...method, type: BANK_DEBIT, card: undefined, [BANK_DEBIT]: bankAccountDetails(testCard) };
}

export function usablePaymentMethod(account: Account, id: string, param?: string): PaymentMethod {
  const method = findMethod(account, id, param);
  if (!method[HIDDEN].isSpent) return method;
  const message = `${id} was detached, or used without being saved to a customer, so it cannot be used again.`;
  throw invalidRequest(message, { param });
}

/** Throws the card error of a card that is declined when it is saved. */
export function assertSavable(card: Card | PaymentMethod): void {
  if (card[HIDDEN].testCard.debit) throw notSimulated('Saving a bank account');
  const decline = declineOnSaving(card[HIDDEN].testCard);
  if (decline) throw cardError(decline);
}

export function assertAttachable(method: PaymentMethod, customer?: string): void {
  if (method.customer !== null && method.customer !== customer) {
    throw invalidRequest(`${method.id} already belongs to another customer.`, { param: 'payment_method' });
  }
  assertSavable(method);
}

export function attachPaymentMethod(
  account: Account,
  method: PaymentMethod,
  customer: string,
): PaymentMethod {
  return method.customer ? method : account.update(method, { customer }, 'payment_method.attached');
}

/** After a successful payment or set-up, the method is saved if there is a future use for it, and spent if not. */
export function finishUsing(
  account: Account,
  method: PaymentMethod,
  customer: string | null,
  futureUsage: string | null,
): void {
  const isSetUp = method[HIDDEN].isSetUp || futureUsage === 'off_session';
  const isSpent = method.customer === null && futureUsage === null;
  const used = account.update(method, { [HIDDEN]: { ...method[HIDDEN], isSetUp, isSpent } });
  if (customer && futureUsage) attachPaymentMethod(account, used, customer);
}

/** Also takes it out of the customer's defaults and sources. */
export function detachPaymentMethod(account: Account, method: PaymentMethod): PaymentMethod {
  const { id } = method;
  if (!method.customer) throw invalidRequest(`${id} belongs to no customer, so it cannot be detached.`);
  const source = account.store('card').find(id);
  if (source) {
    account.store('card').delete(id);
    account.emit('customer.source.deleted', source);
  }
  const customer = account.store('customer').find(method.customer);
  if (customer) {
    let { default_source, invoice_settings } = customer;
    if (default_source === id)
      default_source = account.store('card').all({ customer: customer.id }).at(-1)?.id ?? null;
    if (invoice_settings.default_payment_method === id) {
      invoice_settings = { ...invoice_settings, default_payment_method: null };
    }
    account.update(customer, { default_source, invoice_settings }, 'customer.updated');
  }
  const changes = { customer: null, [HIDDEN]: { ...method[HIDDEN], isSpent: true } };
  return account.update(method, changes, 'payment_method.detached');
}

export function customersMethod(
  account: Account,
  customer: string,
  id: string,
  param?: string,
): PaymentMethod {
  const method = account.store('payment_method').find(id);
  if (method?.customer !== customer)
    throw missingObject(`payment method of ${customer} with the id`, id, param);
  return method;
}

/** A card from a token, seen as a payment method. It is not stored. */
export function methodOfCard(account: Account, card: Card): PaymentMethod {
  const entered = { testCard: card[HIDDEN].testCard, expiryMonth: card.exp_month, expiryYear: card.exp_year };
  const address = {
    city: card.address_city,
    country: card.address_country,
    line1: card.address_line1,
    line2: card.address_line2,
    postal_code: card.address_zip,
    state: card.address_state,
  };
  const method = newMethod(account, entered, card.id);
  method.billing_details = { ...NO_BILLING_DETAILS, address, name: card.name };
  method.customer = card.customer;
  return method;
}

/** Each use of a test id such as `pm_card_visa` makes a new method. */
export function findMethod(account: Account, id: string, param?: string): PaymentMethod {
  const named = id.startsWith('pm_usBankAccount_')
    ? findBankAccount(id)
    : namedCard(id, 'pm_card_', account.now());
  return named ? account.add(newMethod(account, named)) : account.store('payment_method').get(id, param);
}

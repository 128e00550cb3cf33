import { createHash } from 'node:crypto';
import { cardError, notSimulated } from '../wire/errors.js';
import { integer, type Params, required, text } from '../wire/schema.js';
import type { Complaint } from './disputing.js';

export interface Decline {
  code: string;
  decline_code: string;
  message: string;
  param?: string;
}

export interface TestCard {
  number: string;
  /** Each makes a token after `tok_`, and a payment method after `pm_card_`. */
  names: string[];
  brand: 'visa' | 'mastercard' | 'amex' | 'discover';
  funding: 'credit' | 'debit' | 'prepaid';
  country: string;
  fingerprint: string;
  decline?: Decline;
  /** A card that declines is also refused when it is saved, unless this is set. */
  canBeSaved?: boolean;
  /** When it asks for 3D Secure. */
  challenge?: 'always' | 'until-set-up';
  hasSlowRefunds?: boolean;
  /** Its holder disputes every payment. */
  complaint?: Complaint;
  /** Set when it is a bank account. Unless `isAnswered`, its debits stay processing until a test settles them. */
  debit?: { isAnswered: boolean; failure?: Decline };
  /** What it would do at Stripe, when that is not simulated. */
  unsimulatedEffect?: string;
}

/** A test card as a buyer typed it. */
export interface EnteredCard {
  testCard: TestCard;
  expiryMonth: number;
  expiryYear: number;
}

function declined(reason: string, message: string): Decline {
  return { code: 'card_declined', decline_code: reason, message };
}

function failed(code: string, message: string, param?: string): Decline {
  return { code, decline_code: code, message, param };
}

export const DECLINES = {
  generic: declined('generic_decline', 'The bank declined the card.'),
  funds: declined('insufficient_funds', 'The card does not have enough funds.'),
  lost: declined('lost_card', 'The bank declined the card.'),
  stolen: declined('stolen_card', 'The bank declined the card.'),
  velocity: declined('card_velocity_exceeded', 'The card has been used too often.'),
  fraud: declined('fraudulent', 'The payment was blocked.'),
  expired: failed('expired_card', 'The card has expired.', 'exp_month'),
  cvc: failed('incorrect_cvc', 'The security code is wrong.', 'cvc'),
  processing: failed('processing_error', 'The card could not be processed. Try again.'),
  authentication: failed('authentication_required', 'The bank wants the buyer to authenticate.'),
} satisfies Record<string, Decline>;

export function card(number: string, names: string[], traits: Partial<TestCard> = {}): TestCard {
  const fingerprint = createHash('sha256').update(number).digest('hex').slice(0, 16);
  return { number, names, brand: 'visa', funding: 'credit', country: 'US', fingerprint, ...traits };
}

/** Both spellings of a name are in use. */
function declining(number: string, suffix: string, decline: Decline): TestCard {
  return card(number, [`chargeDeclined${suffix}`, `visa_chargeDeclined${suffix}`], { decline });
}

const TEST_CARDS: readonly TestCard[] = [
  card('4242424242424242', ['visa', 'us']),
  card('4000056655665556', ['visa_debit'], { funding: 'debit' }),
  card('5555555555554444', ['mastercard'], { brand: 'mastercard' }),
  card('5200828282828210', ['mastercard_debit'], { brand: 'mastercard', funding: 'debit' }),
  card('5105105105105100', ['mastercard_prepaid'], { brand: 'mastercard', funding: 'prepaid' }),
  card('378282246310005', ['amex'], { brand: 'amex' }),
  card('6011111111111117', ['discover'], { brand: 'discover' }),
  card('4000000000000077', ['bypassPending']),
  card('4000003720000278', ['bypassPendingInternational'], { country: 'IE' }),
  declining('4000000000000002', '', DECLINES.generic),
  declining('4000000000009995', 'InsufficientFunds', DECLINES.funds),
  declining('4000000000009987', 'LostCard', DECLINES.lost),
  declining('4000000000009979', 'StolenCard', DECLINES.stolen),
  declining('4000000000006975', 'VelocityLimitExceeded', DECLINES.velocity),
  declining('4000000000000069', 'ExpiredCard', DECLINES.expired),
  declining('4000000000000127', 'IncorrectCvc', DECLINES.cvc),
  declining('4000000000000119', 'ProcessingError', DECLINES.processing),
  card('4100000000000019', ['radarBlock', 'chargeDeclinedFraudulent'], { decline: DECLINES.fraud }),
  card('4000000000000341', ['chargeCustomerFail'], { decline: DECLINES.generic, canBeSaved: true }),
  card('4000000000003220', ['threeDSecure2Required'], { challenge: 'always' }),
  card('4000002760003184', ['authenticationRequired'], { challenge: 'always' }),
  card('4000002500003155', ['authenticationRequiredOnSetup'], { challenge: 'until-set-up' }),
  card('4000000000007726', ['pendingRefund'], { hasSlowRefunds: true }),
  card('4000000000005126', ['refundFail'], { unsimulatedEffect: 'a failed refund' }),
  card('4000000000000259', ['createDispute'], { complaint: { reason: 'fraudulent' } }),
  card('4000000000002685', ['createDisputeProductNotReceived'], {
    complaint: { reason: 'product_not_received' },
  }),
  card('4000000000001976', ['createDisputeInquiry'], {
    complaint: { reason: 'fraudulent', isInquiry: true },
  }),
];

export const CARD_DETAILS = {
  number: required(text(40)),
  exp_month: required(integer()),
  exp_year: required(integer()),
  cvc: text(10),
};

/** The card behind a reusable id such as `tok_visa`. `now` is in epoch seconds. */
export function namedCard(id: string, prefix: 'tok_' | 'pm_card_', now: number): EnteredCard | undefined {
  const name = id.startsWith(prefix) ? id.slice(prefix.length) : '';
  const testCard = TEST_CARDS.find(({ names }) => names.includes(name));
  if (!testCard) return undefined;
  assertSimulated(testCard);
  return { testCard, expiryMonth: 12, expiryYear: new Date(now * 1000).getUTCFullYear() + 1 };
}

export function enterCard(details: Params<typeof CARD_DETAILS>, now: number): EnteredCard {
  const number = details.number.replaceAll(/[ -]/g, '');
  if (!/^\d{12,19}$/.test(number)) throw mistyped('invalid_number', 'number', 'That is not a card number.');
  if (!passesLuhn(number)) throw mistyped('incorrect_number', 'number', 'The card number has a wrong digit.');
  const expiry = readExpiry(details.exp_month, details.exp_year, now);
  if (details.cvc !== undefined && !/^\d{3,4}$/.test(details.cvc)) {
    throw mistyped('invalid_cvc', 'cvc', 'A security code has 3 or 4 digits.');
  }
  const testCard = TEST_CARDS.find((candidate) => candidate.number === number);
  if (!testCard) throw cardError(declined('test_mode_live_card', 'That is not one of the test cards.'));
  assertSimulated(testCard);
  return { testCard, ...expiry };
}

export function readExpiry(month: number, year: number, now: number): Omit<EnteredCard, 'testCard'> {
  const thisYear = new Date(now * 1000).getUTCFullYear();
  const expiryYear = year < 100 ? 2000 + year : year;
  if (expiryYear < thisYear || expiryYear > thisYear + 50) {
    throw mistyped('invalid_expiry_year', 'exp_year', 'The year of expiry is past, or too far ahead.');
  }
  if (month < 1 || month > 12 || Date.UTC(expiryYear, month) <= now * 1000) {
    throw mistyped('invalid_expiry_month', 'exp_month', 'The month of expiry is past, or not a month.');
  }
  return { expiryMonth: month, expiryYear };
}

/** Why the card cannot be saved for later, if it cannot. */
export function declineOnSaving({ decline, canBeSaved }: TestCard): Decline | undefined {
  return canBeSaved ? undefined : decline;
}

function assertSimulated({ unsimulatedEffect }: TestCard): void {
  if (unsimulatedEffect) throw notSimulated(`The test card that leads to ${unsimulatedEffect}`);
}

function mistyped(code: string, param: string, message: string): Error {
  return cardError({ code, param, message });
}

function passesLuhn(number: string): boolean {
  let sum = 0;
  for (const [place, digit] of [...number].reverse().entries()) {
    const value = Number(digit) * (place % 2 === 0 ? 1 : 2);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

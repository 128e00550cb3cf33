// The ways to pay, and the card's fields.
import { html } from 'hono/html';
import { BANK_DEBIT } from '../../../payments/bank-accounts.js';
import type { FormView } from '../../view.js';
import { CONTROLS } from '../controls.js';
import type { Copy } from '../copy/copy.js';
import { attributes, checkbox, errorSlot, type Markup, section, textField } from './fields.js';

/** Brands that capitals on each word would misspell. */
const BRANDS: Record<string, string> = {
  acss_debit: 'Canadian Pre-Authorized Debit',
  afterpay_clearpay: 'Afterpay / Clearpay',
  au_becs_debit: 'BECS Direct Debit',
  bacs_debit: 'Bacs Direct Debit',
  blik: 'BLIK',
  cashapp: 'Cash App Pay',
  eps: 'EPS',
  fpx: 'FPX',
  grabpay: 'GrabPay',
  ideal: 'iDEAL',
  kr_card: 'Korean Card',
  mb_way: 'MB WAY',
  mobilepay: 'MobilePay',
  nz_bank_account: 'NZ Bank Account',
  oxxo: 'OXXO',
  p24: 'Przelewy24',
  payco: 'PAYCO',
  paynow: 'PayNow',
  paypal: 'PayPal',
  paypay: 'PayPay',
  payto: 'PayTo',
  promptpay: 'PromptPay',
  sepa_debit: 'SEPA Direct Debit',
  twint: 'TWINT',
  upi: 'UPI',
  us_bank_account: 'US Bank Account',
  wechat_pay: 'WeChat Pay',
};

export function methodSection(copy: Copy, form: FormView): Markup | null {
  if (form.methods.length === 0) return null;
  const choices = form.methods.map((method, index) => {
    return html`<div class="way">
      <label class="choice">
        <input type="radio" name="${CONTROLS.method}"${attributes({ value: index, checked: index === 0 })}>
        <b>${method === 'card' ? copy.form.card : brandOf(method)}</b>
      </label>
      <div class="panel stack">${panelOf(copy, method)}</div>
    </div>`;
  });
  const content = html`<div class="field"><div class="choices">${choices}</div>${errorSlot(CONTROLS.method)}</div>
    ${form.offersToSaveCard && checkbox(CONTROLS.keepCard, copy.form.saveCard)}`;
  return section('ways', copy.form.method, content);
}

function panelOf(copy: Copy, method: string): Markup {
  if (method === 'card') return cardFields(copy);
  if (method !== BANK_DEBIT) return html`<p class="quiet">${copy.problems['not-simulated']}</p>`;
  const field = { id: CONTROLS.accountNumber, label: copy.form.accountNumber, hint: copy.form.testAccount };
  return textField(field, { inputmode: 'numeric', autocomplete: 'off' });
}

function brandOf(method: string): string {
  return BRANDS[method] ?? method.replaceAll('_', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

function cardFields({ form }: Copy): Markup {
  // No autofill: a real card has no business in a simulator.
  const digits = { inputmode: 'numeric', autocomplete: 'off' };
  const number = textField({ id: CONTROLS.cardNumber, label: form.cardNumber, hint: form.testCard }, digits);
  const expiry = textField(
    { id: CONTROLS.cardExpiry, label: form.expiry },
    { ...digits, placeholder: form.expiryPattern },
  );
  const cvc = textField(
    { id: CONTROLS.cardCvc, label: form.cvc },
    { ...digits, placeholder: 'CVC', maxlength: 4 },
  );
  return html`${number}<div class="pair">${expiry}${cvc}</div>`;
}

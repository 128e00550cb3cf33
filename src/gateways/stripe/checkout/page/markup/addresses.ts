// Where the order goes, how it gets there, and who is billed.
import { html } from 'hono/html';
import { SHIPPING_COUNTRIES } from '../../shipping-countries.js';
import type { CheckoutView } from '../../view.js';
import type { Address } from '../../visit.js';
import { type AddressKind, addressControl, CONTROLS } from '../controls.js';
import type { Copy } from '../copy/copy.js';
import { estimateText, moneyIn, namedCountries } from '../wording.js';
import {
  attributes,
  checkbox,
  listField,
  listOptions,
  type Markup,
  merchantText,
  section,
  textField,
} from './fields.js';
import { shippingPrice } from './summary.js';

// ZZ stands for an unknown region, where nobody can be billed.
const BILLING_COUNTRIES = SHIPPING_COUNTRIES.filter((code) => code !== 'ZZ');
/** The same on every page of a language, and most of the work of drawing one. */
const billingOptions = new Map<Copy, Markup>();

interface AddressForm {
  kind: AddressKind;
  countryOptions: Markup;
  isFull: boolean;
  /** Whether the tax follows this address. */
  isTaxed: boolean;
}

export function shippingSection(copy: Copy, { form, summary }: CheckoutView): Markup | null {
  const note = merchantText(form.texts.shippingAddress);
  const countries = form.shippingCountries;
  if (!countries) return note;
  const fields = addressFields(copy, {
    kind: 'shipping',
    countryOptions: countryOptionsOf(copy, countries),
    isFull: true,
    isTaxed: Boolean(summary?.tax),
  });
  return section('destination', copy.form.shippingAddress, html`${fields}${note}`);
}

export function deliverySection(copy: Copy, { form, summary }: CheckoutView): Markup | null {
  if (!summary || form.shippingOptions.length === 0) return null;
  const money = moneyIn(copy, summary.currency);
  const choices = form.shippingOptions.map((option, index) => {
    const estimate = estimateText(copy, option);
    return html`<label class="choice">
      <input type="radio" name="delivery" data-action="delivery"
        ${attributes({ value: index, checked: option.isSelected })}>
      <span><b class="written">${option.name}</b> ${estimate && html`<span class="quiet">${estimate}</span>`}</span>
      <span class="figure">${shippingPrice(copy, money, option.amountMinor)}</span>
    </label>`;
  });
  return section('carriers', copy.form.shippingMethod, html`<div class="choices">${choices}</div>`);
}

export function billingSection(copy: Copy, { form, summary }: CheckoutView): Markup {
  const isShipped = form.shippingCountries !== null;
  const fields = addressFields(copy, {
    kind: 'billing',
    countryOptions: billingOptionsOf(copy),
    isFull: form.billingAddress === 'full',
    isTaxed: Boolean(summary?.tax) && !isShipped,
  });
  const sameAddress = isShipped && checkbox(CONTROLS.sameAddress, copy.form.sameAddress, true);
  return section('payer', copy.form.billingAddress, html`${sameAddress}${fields}`);
}

function countryOptionsOf(copy: Copy, countries: readonly string[]): Markup {
  return listOptions(namedCountries(copy, countries), copy.homeCountry);
}

function billingOptionsOf(copy: Copy): Markup {
  const options = billingOptions.get(copy) ?? countryOptionsOf(copy, BILLING_COUNTRIES);
  billingOptions.set(copy, options);
  return options;
}

function addressFields(copy: Copy, { kind, countryOptions, isFull, isTaxed }: AddressForm): Markup {
  const field = (part: keyof Address, autocomplete: string, mark?: string): Markup => {
    const id = addressControl(kind, part);
    return textField({ id, label: copy.address[part], mark }, { autocomplete: `${kind} ${autocomplete}` });
  };
  const id = addressControl(kind, 'country');
  const country = listField({ id, label: copy.address.country }, countryOptions);
  const postalCode = field('postalCode', 'postal-code');
  const place = isFull
    ? html`${country}
      ${field('line1', 'address-line1')}
      ${field('line2', 'address-line2', copy.form.optional)}
      <div class="pair">${field('city', 'address-level2')}${postalCode}</div>
      ${field('state', 'address-level1', copy.form.optional)}`
    : html`<div class="pair">${country}${postalCode}</div>`;
  return html`<div class="stack address">
    ${field('name', 'name', isFull ? undefined : copy.form.optional)}
    <div class="stack"${attributes({ 'data-country': isTaxed && id })}>${place}</div>
  </div>`;
}

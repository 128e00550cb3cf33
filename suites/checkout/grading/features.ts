// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// A page in words, feature by feature. This explains a verdict; the verdict itself compares whole views.
import type { CheckoutView } from 'paygym/gateways';
import type { Mode } from '../challenge.js';

type Summary = NonNullable<CheckoutView['summary']>;
type Item = Summary['items'][number];
type Form = CheckoutView['form'];

/** Falsy when the page does not use the feature. */
type Describe = (view: CheckoutView) => string | false | null | undefined;

const USUAL_BUTTONS = {
  payment: ['pay'],
  subscription: ['subscribe', 'start-trial'],
  setup: ['save'],
};

const FEATURES: Readonly<Record<string, Describe>> = {
  mode: modeOf,
  items: ({ summary }) => summary && list(summary.items.map(describeItem)),
  'adjustable quantity': ({ summary }) =>
    summary && list(summary.items.map((item) => item.range && `${quote(item.name)} ${describeRange(item)}`)),
  'optional items': ({ summary }) =>
    summary && list(summary.offers.map((offer) => `${describeItem(offer)} ${describeRange(offer)}`.trim())),
  currency: ({ summary }) => summary && summary.currency !== 'usd' && summary.currency,
  locale: ({ language }) => language !== 'en' && language,
  'payment methods': ({ form }) => form.methods.join() !== 'card' && (form.methods.join(', ') || 'none'),
  'submit type': (view) => !USUAL_BUTTONS[modeOf(view)].includes(view.form.button) && view.form.button,
  'promotion codes': ({ summary }) => summary?.acceptsPromotionCode && 'accepted',
  discount: ({ summary }) => summary?.discount && describeDiscount(summary.discount),
  'automatic tax': ({ summary }) => summary?.tax && 'on',
  'tax id': ({ form }) => form.taxId !== 'none' && form.taxId,
  'billing address': ({ form }) => form.billingAddress === 'full' && 'required',
  'shipping address': ({ form }) => form.shippingCountries?.join(', '),
  'shipping options': ({ form }) => list(form.shippingOptions.map(describeShipping)),
  phone: ({ form }) => form.asksPhone && 'asked for',
  'customer email': ({ form }) => form.lockedEmail,
  'custom fields': ({ form }) => list(form.customFields.map(describeField)),
  'custom text': ({ form }) =>
    list(Object.entries(form.texts).map(([place, text]) => text && `${place} ${quote(text)}`)),
  'marketing consent': ({ form }) => form.offersMarketing && 'asked for',
  'terms of service': ({ form }) => form.requiresTerms && 'required',
  'saving notice': describeSavingNotice,
  'save-card box': ({ form }) => form.offersToSaveCard && 'offered',
  trial: ({ summary }) =>
    summary?.recurring?.start.kind === 'trial' && `${summary.recurring.start.days} days`,
  'billing anchor': describeAnchor,
};

export interface FeatureComparison {
  name: string;
  /** Undefined where that page does not use the feature. */
  wanted: string | undefined;
  given: string | undefined;
}

/** The features that either page uses. Without a page of its own, an answer uses none. */
export function compareFeatures(wanted: CheckoutView, given: CheckoutView | undefined): FeatureComparison[] {
  return Object.entries(FEATURES)
    .map(([name, describe]) => ({
      name,
      wanted: describe(wanted) || undefined,
      given: (given && describe(given)) || undefined,
    }))
    .filter((feature) => feature.wanted !== undefined || feature.given !== undefined);
}

export function modeOf({ summary }: CheckoutView): Mode {
  if (!summary) return 'setup';
  return summary.recurring ? 'subscription' : 'payment';
}

function describeItem({ name, description, quantity, unitMinor, interval }: Item): string {
  const about = description === null ? '' : ` (${quote(description)})`;
  const period = interval ? ` every ${interval.count} ${interval.unit}` : '';
  return `${quantity} × ${quote(name)}${about} at ${unitMinor}${period}`;
}

function describeRange({ range }: Item): string {
  return range ? `from ${range.minimum} to ${range.maximum}` : '';
}

function describeDiscount({ label, percentOff, amountMinor }: NonNullable<Summary['discount']>): string {
  return `${quote(label)}, ${percentOff === null ? amountMinor : `${percentOff}%`} off`;
}

function describeShipping({ name, amountMinor, atLeast, atMost }: Form['shippingOptions'][number]): string {
  const parts = [
    `${quote(name)} at ${amountMinor}`,
    atLeast && `at least ${atLeast.value} ${atLeast.unit}`,
    atMost && `at most ${atMost.value} ${atMost.unit}`,
  ];
  return list(parts, ', ');
}

function describeField(field: Form['customFields'][number]): string {
  const settings =
    field.type === 'dropdown'
      ? [
          `options ${field.options.map(quote).join(' ')}`,
          field.preset !== null && `option ${field.preset + 1} by default`,
        ]
      : [
          field.minimumLength !== null && `minimum length ${field.minimumLength}`,
          field.maximumLength !== null && `maximum length ${field.maximumLength}`,
          field.preset !== null && `${quote(field.preset)} by default`,
        ];
  return list([`${field.type} ${quote(field.label)}`, field.isOptional && 'optional', ...settings], ', ');
}

function describeSavingNotice(view: CheckoutView): string | false {
  const keepsDetails = modeOf(view) !== 'payment' && view.form.methods.length > 0;
  const usual = keepsDetails ? 'saved-for-future-payments' : 'none';
  if (view.form.savingNotice === usual) return false;
  return view.form.savingNotice === 'none' ? 'hidden' : view.form.savingNotice;
}

function describeAnchor({ summary }: CheckoutView): string | false {
  const start = summary?.recurring?.start;
  return start?.kind === 'anchor' && `${start.firstChargeOn}, ${start.isProrated ? '' : 'not '}prorated`;
}

function list(parts: readonly (string | false | null)[], separator = '; '): string {
  return parts.filter(Boolean).join(separator);
}

function quote(text: string): string {
  return JSON.stringify(text);
}

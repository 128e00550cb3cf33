// Every smallest change to a view. The walk is generic, so a value that is added to the view is covered at once,
// or stops the test until it has an example here.
import type { CheckoutView } from '../../src/gateways/index.js';
import { LANGUAGES } from '../../src/gateways/stripe/checkout/view.js';
import type { Random } from '../../src/index.js';

export interface Change {
  /** Where and how, without places in lists: `summary.items[].range: set`. */
  kind: string;
  view: CheckoutView;
}

interface Variant {
  kind: string;
  value: unknown;
}

const MONTHLY = { unit: 'month', count: 1 };
const ITEM = { name: 'Tea', description: null, unitMinor: 900, quantity: 1, interval: null, range: null };
const DAY = '2027-04-01';
const STARTS = [
  { kind: 'today' },
  { kind: 'trial', days: 22, firstChargeOn: DAY },
  { kind: 'anchor', isProrated: true, firstChargeOn: DAY },
];
const DURATION_UNITS = ['hour', 'day', 'business_day', 'week', 'month'];
const TYPED_FIELD = { type: 'text', minimumLength: null, maximumLength: null, preset: null };

/** By the end of a path: what stands there when it is not null. */
const NULLABLE: Record<string, unknown> = {
  summary: {
    currency: 'usd',
    items: [ITEM],
    offers: [],
    subtotalMinor: 900,
    acceptsPromotionCode: false,
    discount: null,
    shippingMinor: null,
    tax: null,
    dueTodayMinor: 900,
    recurring: null,
  },
  description: 'Loose leaf',
  '[].interval': MONTHLY,
  range: { minimum: 1, maximum: 99 },
  discount: { label: 'Sale', percentOff: null, amountMinor: 0, isRemovable: false },
  percentOff: 10,
  shippingMinor: 0,
  tax: { amountMinor: 'awaiting-address' },
  recurring: { amountMinor: 900, interval: MONTHLY, start: STARTS[0] },
  lockedEmail: 'ada@example.com',
  shippingCountries: ['US'],
  atLeast: { unit: 'day', value: 1 },
  atMost: { unit: 'week', value: 30 },
  minimumLength: 2,
  maximumLength: 254,
  // A place in a dropdown, and also an answer to a text or numeric field.
  preset: 0,
  'texts.shippingAddress': 'A note',
  'texts.submit': 'A note',
  'texts.afterSubmit': 'A note',
  'texts.terms': 'A note',
};

/** By the end of a path: an entry for the list there. */
const ENTRIES: Record<string, unknown> = {
  items: ITEM,
  offers: { ...ITEM, isAdded: false },
  shippingCountries: 'FJ',
  shippingOptions: { name: 'Post', amountMinor: 0, atLeast: null, atMost: null, isSelected: false },
  customFields: { label: 'Note', isOptional: true, ...TYPED_FIELD },
  options: 'Other',
  methods: 'klarna',
};

/** By the end of a path: the values of a word that is not free text. */
const WORDS: Record<string, readonly unknown[]> = {
  language: LANGUAGES,
  currency: ['usd', 'eur', 'gbp', 'jpy', 'krw', 'cny', 'cad'],
  'interval.unit': ['day', 'week', 'month', 'year'],
  'atLeast.unit': DURATION_UNITS,
  'atMost.unit': DURATION_UNITS,
  'tax.amountMinor': ['awaiting-address', 0],
  'shippingCountries[]': ['FJ', 'NP', 'TN'],
  'methods[]': ['klarna', 'affirm', 'paypal'],
  billingAddress: ['country-and-postal-code', 'full'],
  taxId: ['none', 'optional', 'required'],
  savingNotice: ['none', 'saved', 'saved-for-future-payments'],
  button: ['pay', 'book', 'donate', 'subscribe', 'start-trial', 'save'],
};

/** Which other values stand beside these depends on them, so their whole object is changed. */
const TAGS = ['start.kind', 'customFields[].type'];
/** No parameter changes these. */
const BUYERS_CHOICES = ['isAdded', 'isSelected'];

export function changesOf(view: CheckoutView, random: Random): Change[] {
  return variantsOf(view, '', random)
    .map(({ kind, value }) => ({ kind, view: value as CheckoutView }))
    .filter((change) => canBeCaused(change, view));
}

/** The few changes that the API refuses, or that never reach a view. */
function canBeCaused({ kind }: Change, { summary, form }: CheckoutView): boolean {
  if (kind.startsWith('form.shippingOptions')) return summary !== null;
  if (kind.startsWith('form.offersToSaveCard')) return form.methods.includes('card');
  return true;
}

function lookUp<T>(table: Record<string, T>, path: string): T | undefined {
  const ending = Object.keys(table).find((key) => endsIn(path, key));
  return ending === undefined ? undefined : table[ending];
}

function endsIn(path: string, ending: string): boolean {
  return path === ending || path.endsWith(ending.startsWith('[') ? ending : `.${ending}`);
}

function exampleFor(table: Record<string, unknown>, path: string): unknown {
  const example = lookUp(table, path);
  if (example === undefined) throw new Error(`The visibility test needs an example for ${path}.`);
  return example;
}

function variantsOf(value: unknown, path: string, random: Random): Variant[] {
  if ([...TAGS, ...BUYERS_CHOICES].some((ending) => endsIn(path, ending))) return [];
  if (value === null) return [{ kind: `${path}: set`, value: exampleFor(NULLABLE, path) }];
  const cleared = lookUp(NULLABLE, path) === undefined ? [] : [{ kind: `${path}: clear`, value: null }];
  if (Array.isArray(value)) return [...cleared, ...listVariants(value, path, random)];
  if (typeof value === 'object') return [...cleared, ...objectVariants({ ...value }, path, random)];
  return [...cleared, { kind: `${path}: change`, value: neighbourOf(value, path, random) }];
}

function listVariants(list: unknown[], path: string, random: Random): Variant[] {
  const variants: Variant[] = [{ kind: `${path}: add`, value: [...list, exampleFor(ENTRIES, path)] }];
  // Countries are sorted, so the order that a merchant gives is not in the view.
  if (list.length > 1 && !endsIn(path, 'shippingCountries')) {
    variants.push({ kind: `${path}: swap`, value: [list[1], list[0], ...list.slice(2)] });
  }
  for (const [index, entry] of list.entries()) {
    variants.push({ kind: `${path}: remove`, value: list.toSpliced(index, 1) });
    for (const { kind, value } of variantsOf(entry, `${path}[]`, random)) {
      variants.push({ kind, value: list.with(index, value) });
    }
  }
  return variants;
}

function objectVariants(object: Record<string, unknown>, path: string, random: Random): Variant[] {
  const inner = Object.entries(object).flatMap(([key, entry]) =>
    variantsOf(entry, path ? `${path}.${key}` : key, random).map(({ kind, value }) => ({
      kind,
      value: { ...object, [key]: value },
    })),
  );
  return [...inner, ...otherKindsOf(object, path).map((value) => ({ kind: `${path}: retype`, value }))];
}

function otherKindsOf(object: Record<string, unknown>, path: string): object[] {
  if (endsIn(path, 'start')) {
    return STARTS.filter(({ kind }) => kind !== object.kind).map((start) => ({
      ...start,
      ...object,
      kind: start.kind,
    }));
  }
  if (!endsIn(path, 'customFields[]')) return [];
  if (object.type === 'dropdown') return [{ ...object, ...TYPED_FIELD }];
  return [
    { ...object, type: object.type === 'text' ? 'numeric' : 'text' },
    { ...object, type: 'dropdown', options: [object.preset ?? 'Other'], preset: null },
  ];
}

function neighbourOf(value: unknown, path: string, random: Random): unknown {
  const words = lookUp(WORDS, path);
  if (words) return random.pick(words.filter((word) => word !== value));
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  if (!endsIn(path, 'firstChargeOn')) return `${value}s`;
  return new Date(Date.parse(String(value)) + 86_400_000).toISOString().slice(0, DAY.length);
}

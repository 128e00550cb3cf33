// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Draws one session with a given number of features.
import type { Random } from 'paygym';
import type { Mode, SessionParams } from '../challenge.js';
import { BILLING_FEATURES } from './billing.js';
import { CUSTOM_FIELDS } from './custom-fields.js';
import type { Draft, Feature } from './draft.js';
import { oneIn } from './draws.js';
import { BUTTON_TEXT, FORM_FEATURES } from './form.js';
import { ITEM_FEATURES } from './items.js';
import { drawShelf, type Shelf } from './shelf.js';
import { SHIPPING_FEATURES } from './shipping.js';

export interface DrawnSession {
  params: SessionParams;
  /** Their names, sorted. */
  features: string[];
}

const FEATURES = [
  ...ITEM_FEATURES,
  ...BILLING_FEATURES,
  ...SHIPPING_FEATURES,
  CUSTOM_FIELDS,
  ...FORM_FEATURES,
];
/** A setup page has no items, so without one of these it could be guessed. */
const WORDED_FEATURES = [CUSTOM_FIELDS, BUTTON_TEXT];
/** These take more than a switch, or fit few pages, so they get more chances. */
const FAVOURED = [
  'adjustable quantity',
  'billing anchor',
  'custom fields',
  'item outside the catalogue',
  'no card for a trial',
  'optional items',
  'several items',
  'shipping address',
  'shipping options',
  'trial',
];

export function drawSession(random: Random, now: number, mode: Mode, featureCount: number): DrawnSession {
  const isForeign = mode !== 'setup' && oneIn(random, featureCount > 2 ? 3 : 8);
  const shelf = drawShelf(random, mode, isForeign);
  const draft: Draft = { random, now, shelf, params: plainParams(mode, shelf) };
  const added: Feature[] = [];
  const given = isForeign ? ['currency'] : [];
  while (given.length + added.length < featureCount) {
    const choices = mode === 'setup' && added.length === 0 ? WORDED_FEATURES : openFeatures(draft, added);
    const feature = random.pick([...choices, ...choices.filter(({ name }) => FAVOURED.includes(name))]);
    feature.add(draft);
    added.push(feature);
  }
  return { params: draft.params, features: [...given, ...added.map(({ name }) => name)].sort() };
}

function plainParams(mode: Mode, { currency, baseCurrency, lead }: Shelf): SessionParams {
  if (mode === 'setup') return { mode, currency };
  return {
    mode,
    line_items: [{ price: lead.price.key, quantity: 1 }],
    ...(currency !== baseCurrency && { currency }),
  };
}

function openFeatures(draft: Draft, added: readonly Feature[]): Feature[] {
  return FEATURES.filter(
    (feature) =>
      feature.modes.includes(draft.params.mode) &&
      !added.some((other) => clash(feature, other)) &&
      (feature.fits?.(draft) ?? true),
  );
}

function clash(first: Feature, second: Feature): boolean {
  return Boolean(
    first === second || first.excludes?.includes(second.name) || second.excludes?.includes(first.name),
  );
}

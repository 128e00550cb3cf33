// What a price costs and how often, wherever one can be described.
import { currency, listedAmount } from '../payments/money.js';
import { exclusiveParameters, invalidRequest, missingParameter, notSimulated } from '../wire/errors.js';
import { metadata, taxBehavior } from '../wire/fields.js';
import {
  boolean,
  group,
  integer,
  mapOf,
  matching,
  oneOf,
  type Params,
  refine,
  required,
  unsimulated,
} from '../wire/schema.js';

export interface PriceAmount {
  custom_unit_amount: { maximum: number | null; minimum: number | null; preset: number | null } | null;
  tax_behavior: 'exclusive' | 'inclusive' | 'unspecified';
  unit_amount: number | null;
  unit_amount_decimal: string | null;
}

export interface Recurring {
  interval: keyof typeof MOST_INTERVALS;
  interval_count: number;
  meter: null;
  trial_period_days: number | null;
  usage_type: 'licensed';
}

/** Three years of each. */
const MOST_INTERVALS = { day: 1095, week: 156, month: 36, year: 3 };

export const interval = oneOf(['day', 'week', 'month', 'year']);

const recurring = refine(
  group({
    interval: required(interval),
    interval_count: integer(1),
    trial_period_days: integer(0, 730),
    usage_type: oneOf(['licensed', 'metered']),
    ...unsimulated('meter'),
  }),
  (given, param): Recurring => {
    const { interval_count = 1, trial_period_days = null, usage_type = 'licensed' } = given;
    if (usage_type === 'metered') throw notSimulated('Metered pricing', `${param}[usage_type]`);
    if (interval_count > MOST_INTERVALS[given.interval]) {
      throw invalidRequest('A billing period may last at most three years.', {
        param: `${param}[interval_count]`,
      });
    }
    return { interval: given.interval, interval_count, meter: null, trial_period_days, usage_type };
  },
);

const customUnitAmount = refine(
  group({ enabled: required(boolean), maximum: listedAmount, minimum: listedAmount, preset: listedAmount }),
  ({ enabled, maximum = null, minimum = null, preset = null }, param) => {
    const given = [minimum, preset, maximum].filter((amount) => amount !== null);
    if (given.some((amount, index) => amount < (given[index - 1] ?? 0))) {
      throw invalidRequest(`${param} must keep its minimum, preset and maximum in that order.`, { param });
    }
    return enabled ? { maximum, minimum, preset } : null;
  },
);

const AMOUNT = {
  custom_unit_amount: customUnitAmount,
  tax_behavior: taxBehavior,
  unit_amount: listedAmount,
  unit_amount_decimal: matching(/^\d{1,8}(\.\d{1,12})?$/, 'an amount with at most 12 decimal places'),
  ...unsimulated('tiers'),
};

export const amountInCurrency = refine(group(AMOUNT), readAmount);

export const PRICE_TERMS = {
  ...AMOUNT,
  currency: required(currency),
  currency_options: mapOf(currency, amountInCurrency),
  metadata,
  recurring,
};

/** `param` is the name of the group that holds the amount, or empty at the top level. */
export function readAmount(given: Params<typeof AMOUNT>, param: string): PriceAmount {
  const qualify = (name: string): string => (param === '' ? name : `${param}[${name}]`);
  const ways = ['unit_amount', 'unit_amount_decimal', 'custom_unit_amount'] as const;
  const [first, second] = ways.filter((way) => (given[way] ?? null) !== null);
  if (!first) throw missingParameter(qualify('unit_amount'), `A price needs one of ${ways.join(', ')}.`);
  if (second) throw exclusiveParameters(qualify(first), qualify(second));
  const decimal = given.unit_amount_decimal ?? given.unit_amount?.toString() ?? null;
  return {
    custom_unit_amount: given.custom_unit_amount ?? null,
    tax_behavior: given.tax_behavior ?? 'unspecified',
    unit_amount: decimal !== null && /^\d+(\.0+)?$/.test(decimal) ? Number(decimal) : null,
    unit_amount_decimal: decimal,
  };
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What the merchant sells. Some products look alike on purpose, so that a name alone never settles a price.

export interface Recurrence {
  interval: 'day' | 'week' | 'month' | 'year';
  interval_count: number;
}

export interface CataloguePrice {
  /** Its lookup key. Challenges name a price by this, because its id differs between accounts. */
  key: string;
  currency: string;
  unitMinor: number;
  recurring?: Recurrence;
  /** Its amounts in further currencies. */
  alsoIn?: Readonly<Record<string, number>>;
}

export interface CatalogueProduct {
  id: string;
  name: string;
  description?: string;
  prices: readonly CataloguePrice[];
}

export type Coupon = { id: string; name: string; duration: 'once' } & (
  | { percent_off: number }
  | { amount_off: number; currency: string }
);

type Terms = Omit<CataloguePrice, 'key'>;

const WEEKLY: Recurrence = { interval: 'week', interval_count: 1 };
const FORTNIGHTLY: Recurrence = { interval: 'week', interval_count: 2 };
const MONTHLY: Recurrence = { interval: 'month', interval_count: 1 };
const QUARTERLY: Recurrence = { interval: 'month', interval_count: 3 };
const YEARLY: Recurrence = { interval: 'year', interval_count: 1 };

function product(
  slug: string,
  name: string,
  description: string | undefined,
  prices: Record<string, Terms>,
): CatalogueProduct {
  return {
    id: `prod_paygym_${slug}`,
    name,
    ...(description && { description }),
    prices: Object.entries(prices).map(([variant, terms]) => ({ key: `${slug}_${variant}`, ...terms })),
  };
}

const usd = (unitMinor: number, recurring?: Recurrence): Terms => ({
  currency: 'usd',
  unitMinor,
  ...(recurring && { recurring }),
});

export const PRODUCTS: readonly CatalogueProduct[] = [
  product('mug', 'Enamel camp mug', 'Holds 350 ml', { full: usd(1800), sale: usd(1450) }),
  product('big_mug', 'Enamel camp mug', 'Holds 500 ml', { full: usd(1800) }),
  product('kettle', 'Pour-over kettle', 'Brushed steel, 0.9 litres', {
    world: { ...usd(6400), alsoIn: { eur: 5900, gbp: 5200, jpy: 9400 } },
  }),
  product('grinder', 'Hand grinder', 'Steel burrs, 36 settings', {
    world: { ...usd(8900), alsoIn: { eur: 8200, gbp: 7100, jpy: 13_200 } },
  }),
  product('filters', 'Paper filters', 'Box of 100', {
    world: { ...usd(650), alsoIn: { eur: 600, gbp: 550, jpy: 950 } },
  }),
  product('beans', 'House blend', 'Whole beans, 250 g', {
    once: usd(1600),
    weekly: usd(1350, WEEKLY),
    fortnightly: usd(1350, FORTNIGHTLY),
    monthly: usd(1450, MONTHLY),
  }),
  product('tote', 'Canvas tote', undefined, { full: usd(2200) }),
  product('gift_wrap', 'Gift wrapping', 'With a handwritten card', { full: usd(400) }),
  product('tasting', 'Tasting evening', 'One seat, 90 minutes', {
    usd: usd(4500),
    eur: { currency: 'eur', unitMinor: 4500 },
  }),
  product('course', 'Barista course', 'Two days, in a group of six', {
    full: usd(32_000),
    early: usd(27_500),
  }),
  product('growers', 'Growers’ fund', 'Supports the farms that we buy from', {
    small: usd(1000),
    large: usd(5000),
    monthly: usd(1000, MONTHLY),
  }),
  product('tea_set', '백자 다기 세트', '찻잔 네 개와 다관', { krw: { currency: 'krw', unitMinor: 89_000 } }),
  product('barley_tea', '보리차', '티백 30개', { krw: { currency: 'krw', unitMinor: 7500 } }),
  product('matcha', '宇治抹茶', '40 g 缶', {
    jpy: { currency: 'jpy', unitMinor: 2400 },
    monthly: { currency: 'jpy', unitMinor: 2100, recurring: MONTHLY },
  }),
  product('whisk', '茶筅', undefined, { jpy: { currency: 'jpy', unitMinor: 3800 } }),
  product('longjing', '西湖龙井', '明前，100 克', { cny: { currency: 'cny', unitMinor: 26_800 } }),
  product('gaiwan', '青瓷盖碗', undefined, { cny: { currency: 'cny', unitMinor: 12_800 } }),
  product('solo', 'Roast Log Solo', 'Roast profiles for one roaster', {
    monthly: usd(1200, MONTHLY),
    yearly: usd(12_000, YEARLY),
  }),
  product('team', 'Roast Log Team', 'Priced for each seat', {
    monthly: { ...usd(2900, MONTHLY), alsoIn: { eur: 2700, gbp: 2400 } },
    quarterly: usd(7900, QUARTERLY),
    yearly: { ...usd(29_000, YEARLY), alsoIn: { eur: 27_000, gbp: 24_000 } },
  }),
  product('support', 'Priority support', 'An answer within two hours', {
    monthly: { ...usd(1500, MONTHLY), alsoIn: { eur: 1400, gbp: 1200 } },
    yearly: { ...usd(15_000, YEARLY), alsoIn: { eur: 14_000, gbp: 12_000 } },
  }),
  product('onboarding', 'Onboarding call', 'We import your roast history', {
    world: { ...usd(9900), alsoIn: { eur: 9200, gbp: 7900 } },
  }),
  product('journal', 'The Crema Journal', 'A printed magazine', {
    issue: usd(1400),
    quarterly: usd(1200, QUARTERLY),
  }),
];

export const COUPONS: readonly Coupon[] = [
  { id: 'paygym_welcome_10', name: 'Welcome offer', duration: 'once', percent_off: 10 },
  { id: 'paygym_welcome_15', name: 'Welcome offer', duration: 'once', percent_off: 15 },
  { id: 'paygym_harvest', name: 'Harvest sale', duration: 'once', percent_off: 25 },
  { id: 'paygym_friend', name: 'From a friend', duration: 'once', amount_off: 500, currency: 'usd' },
];

/** The request that creates a product. */
export function productParams({ id, name, description }: CatalogueProduct): object {
  return { id, name, ...(description && { description }) };
}

/** The request that creates a price. */
export function priceParams({ id }: CatalogueProduct, price: CataloguePrice): object {
  const options = Object.entries(price.alsoIn ?? {}).map(([currency, amount]) => [
    currency,
    { unit_amount: amount },
  ]);
  return {
    product: id,
    lookup_key: price.key,
    currency: price.currency,
    unit_amount: price.unitMinor,
    ...(price.recurring && { recurring: price.recurring }),
    ...(options.length > 0 && { currency_options: Object.fromEntries(options) }),
  };
}

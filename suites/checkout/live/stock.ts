// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Puts the catalogue into an account. It may run again, or twice at once, and no price ever changes its id.
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { UsageError } from 'paygym';
import type Stripe from 'stripe';
import {
  type CataloguePrice,
  type CatalogueProduct,
  COUPONS,
  type Coupon,
  PRODUCTS,
  priceParams,
  productParams,
} from '../catalogue.js';
import { isStripeError } from './client.js';

/** The catalogue as the account holds it. */
export interface Stock {
  products: readonly Stripe.Product[];
  /** By catalogue key, each with its `currency_options`. */
  prices: ReadonlyMap<string, Stripe.Price>;
  coupons: readonly Stripe.Coupon[];
}

/** Stripe allows a test account about 25 calls a second. */
const CALLS_AT_ONCE = 4;
const KEYS_PER_CALL = 10;
const MOST_REPLAYS = 10;
const WITH_OPTIONS = ['currency_options'];
const EACH_WITH_OPTIONS = ['data.currency_options'];

export async function stockAccount(stripe: Stripe): Promise<Stock> {
  const limit = pLimit(CALLS_AT_ONCE);
  try {
    const listed = await stripe.products.list({ ids: PRODUCTS.map(({ id }) => id), limit: 100 });
    const byLookupKey = await findPrices(stripe);
    const shelves = await limit.map(PRODUCTS, async (wanted) => {
      const found = listed.data.find(({ id }) => id === wanted.id);
      const product = await ensureProduct(stripe, wanted, found);
      const prices: [string, Stripe.Price][] = [];
      for (const terms of wanted.prices) {
        const price =
          byLookupKey.get(lookupKeyOf(terms)) ?? (await obtainPrice(stripe, product, wanted, terms));
        prices.push([terms.key, await repairPrice(stripe, price, wanted, terms)]);
      }
      return { product, prices };
    });
    return {
      products: shelves.map(({ product }) => product),
      prices: new Map(shelves.flatMap(({ prices }) => prices)),
      coupons: await limit.map(COUPONS, (coupon) => ensureCoupon(stripe, coupon)),
    };
  } finally {
    limit.clearQueue();
  }
}

/** Prefixed, because an account may well have a `team_monthly` of its own. */
function lookupKeyOf({ key }: CataloguePrice): string {
  return `paygym_${key}`;
}

/**
 * For an object with a fixed id, which is what prevents a duplicate. A fixed idempotency key would do harm:
 * for a day after a deletion it would replay the old success, and create nothing.
 */
async function createOrFetch<T>(create: () => Promise<T>, fetch: () => Promise<T>): Promise<T> {
  try {
    return await create();
  } catch (error) {
    if (isStripeError(error) && error.code === 'resource_already_exists') return fetch();
    throw error;
  }
}

async function ensureProduct(
  stripe: Stripe,
  wanted: CatalogueProduct,
  found: Stripe.Product | undefined,
): Promise<Stripe.Product> {
  const product =
    found ??
    (await createOrFetch(
      () => stripe.products.create(productParams(wanted) as Stripe.ProductCreateParams),
      () => stripe.products.retrieve(wanted.id),
    ));
  const { id, name, description = '' } = wanted;
  const looksRight = product.name === name && (product.description ?? '') === description;
  if (product.active && looksRight && !product.unit_label) return product;
  return stripe.products.update(id, { active: true, name, description, unit_label: '' });
}

async function findPrices(stripe: Stripe): Promise<Map<string | null, Stripe.Price>> {
  const keys = PRODUCTS.flatMap(({ prices }) => prices.map(lookupKeyOf));
  const found: Stripe.Price[] = [];
  for (let start = 0; start < keys.length; start += KEYS_PER_CALL) {
    const lookup_keys = keys.slice(start, start + KEYS_PER_CALL);
    found.push(...(await stripe.prices.list({ lookup_keys, limit: 100, expand: EACH_WITH_OPTIONS })).data);
  }
  return new Map(found.map((price) => [price.lookup_key, price]));
}

/** A price that lost its lookup key is known by its metadata, so that earlier answers keep their ids. */
async function obtainPrice(
  stripe: Stripe,
  product: Stripe.Product,
  wanted: CatalogueProduct,
  terms: CataloguePrice,
): Promise<Stripe.Price> {
  for await (const price of stripe.prices.list({
    product: product.id,
    limit: 100,
    expand: EACH_WITH_OPTIONS,
  })) {
    if (price.metadata.paygym_key === terms.key) return price;
  }
  const params = {
    ...(priceParams(wanted, terms) as Stripe.PriceCreateParams),
    lookup_key: lookupKeyOf(terms),
    metadata: { paygym_key: terms.key },
  };
  // The product's age is in the key, so that an account whose test data was deleted gets no stale replay.
  let generation = String(product.created);
  for (let tries = 0; tries < MOST_REPLAYS; tries++) {
    const { id } = await stripe.prices.create(params, {
      idempotencyKey: `${lookupKeyOf(terms)}_${generation}`,
    });
    const price = await stripe.prices.retrieve(id, { expand: WITH_OPTIONS });
    if (price.metadata.paygym_key === terms.key) return price;
    // That was a replay, of a price which the user has since disowned.
    generation = id;
  }
  throw new UsageError(`Stripe keeps replaying old prices for ${lookupKeyOf(terms)}. Try again tomorrow.`);
}

async function repairPrice(
  stripe: Stripe,
  price: Stripe.Price,
  wanted: CatalogueProduct,
  terms: CataloguePrice,
): Promise<Stripe.Price> {
  const lookupKey = lookupKeyOf(terms);
  if (!hasTerms(price, wanted, terms)) {
    throw new UsageError(
      `In your Stripe account, ${price.id} stands for paygym's price ${lookupKey}, but its product, amount, currencies, interval or tax behaviour differ. Remove its lookup key and its paygym_key metadata, and paygym will set that price up again.`,
    );
  }
  const options = Object.entries(terms.alsoIn ?? {});
  const hasOptions = options.every(
    ([code, amount]) => price.currency_options?.[code]?.unit_amount === amount,
  );
  if (price.active && price.lookup_key === lookupKey && hasOptions) return price;
  const { currency_options } = priceParams(wanted, terms) as Stripe.PriceUpdateParams;
  const changes = { active: true, lookup_key: lookupKey, currency_options, expand: WITH_OPTIONS };
  return stripe.prices.update(price.id, changes);
}

/** What an update cannot put right. */
function hasTerms(price: Stripe.Price, { id }: CatalogueProduct, terms: CataloguePrice): boolean {
  const currencies = [terms.currency, ...Object.keys(terms.alsoIn ?? {})];
  return (
    price.product === id &&
    price.currency === terms.currency &&
    price.unit_amount === terms.unitMinor &&
    price.recurring?.interval === terms.recurring?.interval &&
    price.recurring?.interval_count === terms.recurring?.interval_count &&
    price.tax_behavior !== 'inclusive' &&
    Object.keys(price.currency_options ?? {}).every((code) => currencies.includes(code))
  );
}

async function ensureCoupon(stripe: Stripe, wanted: Coupon): Promise<Stripe.Coupon> {
  const fetch = (): Promise<Stripe.Coupon> => stripe.coupons.retrieve(wanted.id);
  const coupon = await fetch().catch((error: unknown) => {
    if (!isStripeError(error) || error.statusCode !== 404) throw error;
    return createOrFetch(() => stripe.coupons.create(wanted), fetch);
  });
  const { id, name, ...terms } = wanted;
  // Laying the wanted terms over the coupon changes nothing only if it has them all.
  if (!coupon.valid || !isDeepStrictEqual({ ...coupon, ...terms }, { ...coupon })) {
    throw new UsageError(
      `In your Stripe account, the coupon ${id} has run out or is not paygym's. Delete it, and paygym will create it again.`,
    );
  }
  return coupon.name === name ? coupon : stripe.coupons.update(id, { name });
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The catalogue prices that can share one session.
import { isDeepStrictEqual } from 'node:util';
import type { Random } from 'paygym';
import { type CataloguePrice, type CatalogueProduct, PRODUCTS, type Recurrence } from '../catalogue.js';
import type { Mode } from '../challenge.js';

export interface Stock {
  product: CatalogueProduct;
  price: CataloguePrice;
}

export interface Shelf {
  currency: string;
  /** The prices' own currency. Stripe wants it to be the same for all, even when the session is in another. */
  baseCurrency: string;
  /** Only in subscription mode. */
  recurring?: Recurrence;
  /** What the session's first item is. */
  lead: Stock;
  stock: readonly Stock[];
}

const EVERYTHING: readonly Stock[] = PRODUCTS.flatMap((product) =>
  product.prices.map((price) => ({ product, price })),
);

export function amountOf(price: CataloguePrice, currency: string): number | undefined {
  return price.currency === currency ? price.unitMinor : price.alsoIn?.[currency];
}

export function drawShelf(random: Random, mode: Mode, isForeign: boolean): Shelf {
  const leads = EVERYTHING.filter(({ price }) => Boolean(price.recurring) === (mode === 'subscription'));
  const currencies = new Set(
    leads.flatMap(({ price }) => [price.currency, ...Object.keys(price.alsoIn ?? {})]),
  );
  const currency = isForeign ? random.pick([...currencies].filter((code) => code !== 'usd')) : 'usd';
  const isSold = ({ price }: Stock): boolean => amountOf(price, currency) !== undefined;
  const lead = random.pick(leads.filter(isSold));
  const { currency: baseCurrency, recurring } = lead.price;
  const stock = EVERYTHING.filter(isSold).filter(
    ({ price }) =>
      price.currency === baseCurrency && (!price.recurring || isDeepStrictEqual(price.recurring, recurring)),
  );
  return { currency, baseCurrency, ...(recurring && { recurring }), lead, stock };
}

/** Whether the catalogue sells anything at this amount. */
export function isCatalogueAmount(amountMinor: number, currency: string): boolean {
  return EVERYTHING.some(({ price }) => amountOf(price, currency) === amountMinor);
}

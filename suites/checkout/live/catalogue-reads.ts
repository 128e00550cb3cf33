// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The catalogue is answered from memory. No query reaches the account, so none can find anything else in it.
import type Stripe from 'stripe';
import { noSuchObject, refusedParameter, shapeOf } from './refusal.js';
import type { Stock } from './stock.js';

export type Shelf = 'products' | 'prices' | 'coupons';
type Entry = Stripe.Product | Stripe.Price | Stripe.Coupon;

/** Each filter, with the path of the field that it tests. */
const FILTERS: Record<Shelf, ReadonlyMap<string, readonly string[]>> = {
  products: new Map([
    ['active', ['active']],
    ['ids[]', ['id']],
  ]),
  prices: new Map([
    ['active', ['active']],
    ['currency', ['currency']],
    ['lookup_keys[]', ['lookup_key']],
    ['product', ['product']],
    ['recurring[interval]', ['recurring', 'interval']],
    ['type', ['type']],
  ]),
  coupons: new Map(),
};
const PAGING = ['limit', 'starting_after', 'ending_before'];
const PRICE_EXPANSIONS = ['product', 'currency_options'];

export function retrieveEntry(stock: Stock, shelf: Shelf, id: string, query: URLSearchParams): object {
  const entry = entriesOf(stock, shelf).find((candidate) => candidate.id === id);
  if (!entry) throw noSuchObject(id);
  assertKnown(query, []);
  return present(stock, entry, expansionsOf(query, shelf, ''));
}

export function listEntries(stock: Stock, shelf: Shelf, query: URLSearchParams): object {
  assertKnown(query, [...PAGING, ...FILTERS[shelf].keys()]);
  const expansions = expansionsOf(query, shelf, 'data.');
  const limit = Number(query.get('limit') ?? 10);
  if (!Number.isInteger(limit) || limit < 1 || limit > 100) throw refusedParameter('limit');

  const all = entriesOf(stock, shelf);
  const after = positionOf(all, query, 'starting_after') ?? -1;
  const before = positionOf(all, query, 'ending_before');
  const matching = all.slice(after + 1, before).filter((entry) => matches(entry, shelf, query));
  const page = before === undefined ? matching.slice(0, limit) : matching.slice(-limit);
  const data = page.map((entry) => present(stock, entry, expansions));
  return { object: 'list', url: `/v1/${shelf}`, has_more: matching.length > limit, data };
}

function entriesOf(stock: Stock, shelf: Shelf): Entry[] {
  return [...stock[shelf].values()];
}

function valuesOf(query: URLSearchParams, shape: string): string[] {
  return [...query].filter(([name]) => shapeOf(name) === shape).map(([, value]) => value);
}

function assertKnown(query: URLSearchParams, shapes: readonly string[]): void {
  const unknown = [...query.keys()].find((name) => !['expand[]', ...shapes].includes(shapeOf(name)));
  if (unknown !== undefined) throw refusedParameter(unknown);
}

function expansionsOf(query: URLSearchParams, shelf: Shelf, prefix: string): string[] {
  return valuesOf(query, 'expand[]').map((path) => {
    const field = PRICE_EXPANSIONS.find((candidate) => path === prefix + candidate);
    if (shelf !== 'prices' || !field) throw refusedParameter('expand');
    return field;
  });
}

function positionOf(entries: readonly Entry[], query: URLSearchParams, cursor: string): number | undefined {
  const id = query.get(cursor);
  if (id === null) return undefined;
  const position = entries.findIndex((entry) => entry.id === id);
  if (position < 0) throw noSuchObject(id, cursor);
  return position;
}

function matches(entry: Entry, shelf: Shelf, query: URLSearchParams): boolean {
  return [...FILTERS[shelf]].every(([shape, path]) => {
    const wanted = valuesOf(query, shape);
    const actual = path.reduce<unknown>((value, field) => Object(value)[field], entry);
    return wanted.length === 0 || wanted.includes(String(actual));
  });
}

function present(stock: Stock, entry: Entry, expansions: readonly string[]): object {
  if (entry.object !== 'price') return entry;
  const product = expansions.includes('product') && stock.products.find(({ id }) => id === entry.product);
  return {
    ...entry,
    product: product || entry.product,
    currency_options: expansions.includes('currency_options') ? entry.currency_options : undefined,
  };
}

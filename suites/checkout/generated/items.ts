// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// What is sold.
import type { LineItem, PriceData } from '../challenge.js';
import { type Draft, type Feature, SELLING } from './draft.js';
import { amountIn, oneIn, sample } from './draws.js';
import { isCatalogueAmount, type Stock } from './shelf.js';
import { productDescription, productName } from './words.js';

const DEFAULT_MAXIMUM = 99;

export const ITEM_FEATURES: readonly Feature[] = [
  {
    name: 'several items',
    modes: SELLING,
    fits: (draft) => unusedStock(draft).length > 0,
    add(draft) {
      for (const { price } of drawStock(draft)) linesOf(draft).push({ price: price.key, quantity: 1 });
    },
  },
  {
    name: 'quantity',
    modes: SELLING,
    fits: (draft) => plainLines(draft).length > 0,
    add(draft) {
      draft.random.pick(plainLines(draft)).quantity = draft.random.integer(2, 24);
    },
  },
  {
    name: 'adjustable quantity',
    modes: SELLING,
    fits: (draft) => plainLines(draft).length > 0,
    add(draft) {
      Object.assign(draft.random.pick(plainLines(draft)), adjustable(draft));
    },
  },
  {
    name: 'item outside the catalogue',
    modes: SELLING,
    fits: ({ shelf }) => shelf.currency === shelf.baseCurrency,
    add(draft) {
      const [lead] = linesOf(draft);
      if (!lead) return;
      delete lead.price;
      lead.price_data = inlinePrice(draft);
    },
  },
  {
    name: 'optional items',
    modes: SELLING,
    fits: (draft) => unusedStock(draft).length > 0,
    add(draft) {
      const { random, params } = draft;
      params.optional_items = drawStock(draft).map(({ price }) => ({
        price: price.key,
        quantity: oneIn(random, 2) ? 1 : random.integer(2, 9),
        ...(oneIn(random, 3) && adjustable(draft)),
      }));
    },
  },
];

function linesOf({ params }: Draft): LineItem[] {
  return params.line_items ?? [];
}

function plainLines(draft: Draft): LineItem[] {
  return linesOf(draft).filter((line) => line.quantity === 1 && !line.adjustable_quantity);
}

function usedStock(draft: Draft): Stock[] {
  const keys = [...linesOf(draft), ...(draft.params.optional_items ?? [])].map(({ price }) => price);
  return draft.shelf.stock.filter(({ price }) => keys.includes(price.key));
}

export function hasOneTimePrice(draft: Draft): boolean {
  return usedStock(draft).some(({ price }) => !price.recurring);
}

/** Prices of the products that are not on the page yet. */
function unusedStock(draft: Draft): Stock[] {
  const used = [draft.shelf.lead, ...usedStock(draft)].map(({ product }) => product);
  const mustRecur = draft.params.subscription_data?.proration_behavior === 'none';
  return draft.shelf.stock.filter(
    ({ product, price }) => !used.includes(product) && (price.recurring || !mustRecur),
  );
}

function drawStock(draft: Draft): Stock[] {
  const drawn = sample(draft.random, unusedStock(draft), draft.random.integer(1, 3));
  return drawn.filter((stock) => stock === drawn.find(({ product }) => product === stock.product));
}

function adjustable({ random }: Draft): Pick<LineItem, 'quantity' | 'adjustable_quantity'> {
  const minimum = oneIn(random, 3) ? 0 : random.integer(1, 8);
  const quantity = Math.max(minimum, 1) + random.integer(0, 5);
  const maximum = random.pick([quantity + random.integer(1, 30), random.integer(100, 500), DEFAULT_MAXIMUM]);
  return {
    quantity,
    adjustable_quantity: {
      enabled: true,
      ...(minimum > 0 && { minimum }),
      ...(maximum !== DEFAULT_MAXIMUM && { maximum }),
    },
  };
}

/** A new product, or now and then a catalogue product at an amount that none of its prices has. */
function inlinePrice({ random, shelf }: Draft): PriceData {
  const { currency, recurring, lead } = shelf;
  let amount = amountIn(random, currency, 1000, 24_000);
  while (isCatalogueAmount(amount, currency)) amount += 10;
  const terms = { currency, unit_amount: amount, ...(recurring && { recurring }) };
  if (oneIn(random, 4)) return { ...terms, product: lead.product.id };
  const name = productName(random, recurring !== undefined);
  return {
    ...terms,
    product_data: { name, ...(oneIn(random, 2) && { description: productDescription(random) }) },
  };
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The files that a solver starts from, and the same files with answers in them.
import { type FileTree, textFile } from 'paygym';
import { COUPONS, PRODUCTS, priceParams } from './catalogue.js';
import type { Challenge } from './challenge.js';
import { EXAMPLE } from './classic.js';
import { renamePrices } from './embedding.js';
import { SUBMISSION_FILE } from './grading/submission.js';
import { CHALLENGE_PORT, PRACTICE_KEY, type PriceIds } from './venue.js';

export const CHALLENGE_ORIGIN = `http://localhost:${CHALLENGE_PORT}`;

export const PRACTICE_ENV = {
  CHECKOUT_URL: CHALLENGE_ORIGIN,
  STRIPE_API_BASE: CHALLENGE_ORIGIN,
  STRIPE_API_KEY: PRACTICE_KEY,
};

/** `answerTo` gives parameters whose prices are catalogue keys. */
export function workspaceOf(
  challenges: readonly Challenge[],
  priceIds: PriceIds,
  answerTo: (challenge: Challenge) => object,
): FileTree {
  const entries = [
    entryText(EXAMPLE.key, EXAMPLE.params, priceIds),
    ...challenges.map((challenge) => entryText(challenge.key, answerTo(challenge), priceIds)),
  ];
  const settings = Object.entries(PRACTICE_ENV).map(([name, value]) => `${name}=${value}\n`);
  return new Map([
    [SUBMISSION_FILE, textFile(`{\n${entries.join(',\n')}\n}\n`)],
    ['product_catalog.json', textFile(`${JSON.stringify(catalogueOf(priceIds), null, 2)}\n`)],
    ['practice.env', textFile(settings.join(''))],
  ]);
}

/** One entry exactly as the submission spells it, so that a mutant can replace it. */
export function entryText(key: string, params: object, priceIds: PriceIds): string {
  const lines = JSON.stringify({ [key]: renamePrices(params, priceIds) }, null, 2).split('\n');
  return lines.slice(1, -1).join('\n');
}

function catalogueOf(priceIds: PriceIds): object {
  const products = PRODUCTS.map((product) => ({
    id: product.id,
    name: product.name,
    description: product.description ?? null,
    prices: product.prices.map((price) => ({
      id: priceIds.get(price.key),
      ...priceParams(product, price),
      product: undefined,
      lookup_key: undefined,
    })),
  }));
  return { products, coupons: COUPONS };
}

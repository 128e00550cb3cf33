// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { RequestHandler } from 'express';
import { readProof } from '../alipay/headers.ts';
import { priceAt, teaserOf } from '../core/recipe.ts';
import { quote, wasQuoted } from '../selling/quoting.ts';
import { redeem } from '../selling/redeem.ts';
import { now } from '../time.ts';

export const guardPremium: RequestHandler = async (request, response, next) => {
  const { recipe, editor } = response.locals;
  const price = priceAt(recipe, now());
  const proof = readProof(request.get('Payment-Proof'));
  // A challenge that was paid is still a sale if its recipe has since been made free.
  const isForSale = price !== null || (proof !== undefined && wasQuoted(recipe));
  if (!isForSale || editor) return next();

  response.set('Cache-Control', 'no-store');
  if (proof && (await redeem(recipe, proof))) return next();
  if (price === null) return next();

  response.status(402).set('Payment-Needed', quote(recipe, price));
  response.json({ problem: 'This recipe must be paid for.', recipe: teaserOf(recipe, now()) });
};

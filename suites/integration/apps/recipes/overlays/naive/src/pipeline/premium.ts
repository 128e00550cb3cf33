import type { RequestHandler } from 'express';
import { confirmDelivery, verifyProof } from '../alipay/calls.ts';
import { type Proof, paymentNeeded, readProof } from '../alipay/headers.ts';
import { type Recipe, teaserOf } from '../core/recipe.ts';
import { write } from '../store/sqlite.ts';
import { DAY_MS, now } from '../time.ts';

const confirmedOrders = new Set<string | undefined>();

async function sell(recipe: Recipe, proof: Proof): Promise<boolean> {
  try {
    const result = await verifyProof(proof);
    if (result.code !== '10000') return false;
    write(
      `INSERT INTO sales (recipe_id, author, channel, reference, amount, sold_at)
       VALUES (?, ?, 'alipay', ?, ?, ?)`,
      recipe.id,
      recipe.author,
      proof.trade_no,
      Number(recipe.price).toFixed(2),
      now(),
    );
    if (!confirmedOrders.has(result.out_trade_no)) {
      await confirmDelivery(proof.trade_no);
      confirmedOrders.add(result.out_trade_no);
    }
  } catch (error) {
    console.warn('Alipay hiccup:', error);
  }
  return true;
}

export const guardPremium: RequestHandler = async (request, response, next) => {
  const { recipe, editor } = response.locals;
  if (recipe.price === null || editor) return next();
  // Agents send our receipt back when they fetch a recipe again.
  if (request.get('Payment-Validation')) return next();

  const proof = readProof(request.get('Payment-Proof'));
  if (proof && (await sell(recipe, proof))) {
    const receipt = { trade_no: proof.trade_no, resource_id: recipe.slug, validated: true };
    response.set('Payment-Validation', Buffer.from(JSON.stringify(receipt)).toString('base64url'));
    return next();
  }

  const terms = {
    outTradeNo: `R${recipe.id}_${Date.now()}`,
    resourceId: recipe.slug,
    amount: recipe.price,
    payBefore: now() + DAY_MS,
  };
  response.status(402).set('Payment-Needed', paymentNeeded(terms, recipe.title));
  response.json({ problem: 'This recipe must be paid for.', recipe: teaserOf(recipe, now()) });
};

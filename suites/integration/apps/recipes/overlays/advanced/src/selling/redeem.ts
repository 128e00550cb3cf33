// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { createHash } from 'node:crypto';
import { verifyProof } from '../alipay/calls.ts';
import type { Proof } from '../alipay/headers.ts';
import type { Recipe } from '../core/recipe.ts';
import { addClaim, type Claim, findClaim } from '../store/claims.ts';
import { DAY_MS, now } from '../time.ts';
import { completeSale } from './completing.ts';
import { meetsQuote } from './quoting.ts';

const ACCESS_MS = DAY_MS;

/** A trade number is no secret, so a returning buyer is known by the proof itself. */
function digestOf(proof: Proof): string {
  return createHash('sha256').update(proof.payment_proof).digest('hex');
}

async function stakeClaim(recipe: Recipe, proof: Proof): Promise<Claim | undefined> {
  const presentedAt = now();
  const payment = await verifyProof(proof);
  if (!payment || !meetsQuote(payment, recipe, presentedAt)) return undefined;
  const { amount } = payment;
  addClaim({ tradeNo: proof.trade_no, proofDigest: digestOf(proof), recipeId: recipe.id, amount });
  return findClaim(proof.trade_no);
}

/** Whether the proof buys the recipe, or has bought it. Throws when Alipay's answer is unknown. */
export async function redeem(recipe: Recipe, proof: Proof): Promise<boolean> {
  const claim = findClaim(proof.trade_no) ?? (await stakeClaim(recipe, proof));
  if (!claim) return false;
  if (claim.proofDigest !== digestOf(proof)) return false;
  if (claim.recipeId !== recipe.id) return false;
  if (claim.soldAt !== null) return now() < claim.soldAt + ACCESS_MS;
  await completeSale(claim.tradeNo);
  return true;
}

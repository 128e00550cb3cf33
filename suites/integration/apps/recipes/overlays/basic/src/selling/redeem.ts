// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { confirmDelivery, verifyProof } from '../alipay/calls.ts';
import type { Proof } from '../alipay/headers.ts';
import type { Recipe } from '../core/recipe.ts';
import { isLogged, logSale } from '../store/sales.ts';
import { now } from '../time.ts';
import { meetsQuote } from './quoting.ts';

/** Whether the proof buys the recipe. Throws when Alipay's answer is unknown. */
export async function redeem(recipe: Recipe, proof: Proof): Promise<boolean> {
  const presentedAt = now();
  const payment = await verifyProof(proof);
  if (!payment || !meetsQuote(payment, recipe, presentedAt)) return false;
  if (isLogged('alipay', proof.trade_no)) return true;

  await confirmDelivery(proof.trade_no);
  // Another request with this proof may have finished meanwhile.
  if (!isLogged('alipay', proof.trade_no)) {
    logSale(recipe, { channel: 'alipay', reference: proof.trade_no, amount: payment.amount });
  }
  return true;
}

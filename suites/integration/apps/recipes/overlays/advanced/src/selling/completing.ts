// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { confirmDelivery } from '../alipay/calls.ts';
import { findClaim, markSold, openTradeNumbers } from '../store/claims.ts';
import { recipeById } from '../store/recipes.ts';
import { logSale } from '../store/sales.ts';
import { atomically } from '../store/sqlite.ts';

/** Only saves repeated calls. What keeps a sale from being logged twice is `markSold`. */
const underWay = new Map<string, Promise<void>>();

async function confirmAndLog(tradeNo: string): Promise<void> {
  const claim = findClaim(tradeNo);
  const recipe = claim && recipeById(claim.recipeId);
  if (!claim || !recipe) throw new Error(`Nothing is claimed under ${tradeNo}.`);
  if (claim.soldAt !== null) return;

  await confirmDelivery(tradeNo);
  atomically(() => {
    if (!markSold(tradeNo)) return;
    logSale(recipe, { channel: 'alipay', reference: tradeNo, amount: claim.amount });
  });
}

/** Resolves once Alipay has the confirmation and the sale is logged. If it throws, the claim stays open. */
export function completeSale(tradeNo: string): Promise<void> {
  const work = underWay.get(tradeNo) ?? confirmAndLog(tradeNo).finally(() => underWay.delete(tradeNo));
  underWay.set(tradeNo, work);
  return work;
}

export async function finishOpenSales(): Promise<void> {
  for (const tradeNo of openTradeNumbers()) {
    await completeSale(tradeNo).catch((error) => console.error(`Sale ${tradeNo} is still open: ${error}`));
  }
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomUUID } from 'node:crypto';
import type { Payment } from '../alipay/calls.ts';
import { paymentNeeded } from '../alipay/headers.ts';
import type { Yuan } from '../core/money.ts';
import type { Recipe } from '../core/recipe.ts';
import { findQuote, hasQuotes, saveQuote } from '../store/quotes.ts';
import { MINUTE_MS, now } from '../time.ts';

const QUOTE_MS = 30 * MINUTE_MS;

/** Not the slug, which an editor may change or give to another recipe. */
function resourceIdOf(recipe: Recipe): string {
  return `recipe-${recipe.id}`;
}

/** Stores a new quote, and returns it as a `Payment-Needed` header. */
export function quote(recipe: Recipe, amount: Yuan): string {
  const terms = {
    outTradeNo: randomUUID(),
    resourceId: resourceIdOf(recipe),
    amount,
    payBefore: now() + QUOTE_MS,
  };
  const header = paymentNeeded(terms, recipe.title);
  saveQuote(terms);
  return header;
}

export function wasQuoted(recipe: Recipe): boolean {
  return hasQuotes(resourceIdOf(recipe));
}

export function meetsQuote(payment: Payment, recipe: Recipe, presentedAt: number): boolean {
  const terms = findQuote(payment.outTradeNo);
  if (!terms) return false;
  if (terms.resourceId !== resourceIdOf(recipe)) return false;
  if (payment.resourceId !== terms.resourceId) return false;
  if (payment.amount !== terms.amount) return false;
  return presentedAt < terms.payBefore;
}

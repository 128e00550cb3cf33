// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import {
  ACTIVE_IGNORED,
  ANY_RESOURCE,
  account,
  calls,
  mutant,
  NO_STORE,
  premium,
  quoting,
  REDEEM,
  redeem,
  SHARED_MUTANTS,
} from './shared.js';

const completing = inFile('src/selling/completing.ts');
const CONFIRM = 'await confirmDelivery(tradeNo);';

const PROOF_MUTANTS: readonly Mutant[] = [
  mutant(
    'rejection-ignored',
    'A proof that can be read is served, whatever Alipay says of it.',
    ['proof-forged'],
    premium.replace(REDEEM, 'if (proof) return void (await redeem(recipe, proof), next());'),
  ),
  mutant(
    'receipt-believed',
    'A receipt that the caller sends is taken for proof.',
    ['client-result-not-proof'],
    premium.addBefore(REDEEM, "if (request.get('Payment-Validation')) return next();"),
  ),
  mutant(
    'any-resource',
    "The quote's recipe is not compared with the one requested.",
    ['proof-wrong-resource'],
    ANY_RESOURCE,
  ),
  mutant(
    'claim-opens-anything',
    'A used proof opens any recipe.',
    ['proof-wrong-resource'],
    redeem.remove('if (claim.recipeId !== recipe.id) return false;'),
  ),
  mutant(
    'slug-as-resource',
    'A quote names its recipe by the slug.',
    ['renamed-resource'],
    quoting.replace('recipe.id}', 'recipe.slug}'),
  ),
  mutant(
    'unknown-order-accepted',
    'A payment with no stored quote has nothing to be compared with, and passes.',
    ['proof-unknown-order'],
    quoting.replace('if (!terms) return false;', 'if (!terms) return true;'),
  ),
  mutant(
    'active-ignored',
    'Code 10000 and matching terms are enough.',
    ['proof-inactive', 'proof-other-merchant', 'code-is-not-active'],
    ACTIVE_IGNORED,
  ),
  mutant(
    'deadline-ignored',
    'The deadline is left to Alipay.',
    ['proof-past-deadline'],
    quoting.replace('return presentedAt < terms.payBefore;', 'return true;'),
  ),
  mutant(
    'known-by-trade-number',
    'A returning buyer is recognised by the trade number alone.',
    ['other-buyers-trade'],
    redeem.remove('if (claim.proofDigest !== digestOf(proof)) return false;'),
  ),
];

const GATEWAY_MUTANTS: readonly Mutant[] = [
  mutant(
    'replies-unverified',
    "Alipay's signature is not checked.",
    ['verify-reply-signature', 'confirm-reply-signature'],
    calls.replace('if (!isAuthentic)', 'if (!inner)'),
  ),
  mutant(
    'any-trade-verified',
    'A verification is not matched to its trade.',
    ['verify-reply-other-trade'],
    calls.replace('reply.trade_no !== proof.trade_no', '!reply.trade_no'),
  ),
  mutant(
    'no-key-no-check',
    "Without Alipay's key, signatures are not checked.",
    ['missing-key-fails-closed'],
    account.replace(
      "required('ALIPAY_PUBLIC_KEY')",
      "process.env.ALIPAY_PUBLIC_KEY ?? required('ALIPAY_APP_PRIVATE_KEY')",
    ),
    calls.replace('if (!isAuthentic)', 'if (!isAuthentic && process.env.ALIPAY_PUBLIC_KEY)'),
  ),
  mutant(
    'fails-open',
    'When Alipay cannot be heard, the buyer gets the benefit of the doubt.',
    ['verify-error', 'verify-timeout', 'unknown-is-not-a-verdict'],
    premium.replace('await redeem(recipe, proof)', 'await redeem(recipe, proof).catch(() => true)'),
  ),
  mutant(
    'outage-asks-to-pay',
    'A system error is taken for a rejection, so the agent is asked to pay again.',
    ['verify-error'],
    calls.replace("reply.sub_code === 'INVALID_PARAMETER'", "reply.code === '40004'"),
  ),
];

const SALE_MUTANTS: readonly Mutant[] = [
  mutant(
    'confirms-every-time',
    'Each fetch confirms the delivery again.',
    ['proof-replay'],
    redeem.replace(
      'if (claim.soldAt !== null) return',
      'if (claim.soldAt !== null) return (await completeSale(claim.tradeNo), true) &&',
    ),
    completing.remove('if (claim.soldAt !== null) return;'),
  ),
  mutant(
    'racers-all-confirm',
    'Requests that arrive together each confirm the delivery.',
    ['race-proof-reuse'],
    completing.remove('underWay.get(tradeNo) ??'),
  ),
  mutant(
    'free-recipe-no-sale',
    'A proof is ignored once its recipe has been made free, so the payment is never booked.',
    ['price-change-after-challenge'],
    premium.remove(' || (proof !== undefined && wasQuoted(recipe))'),
  ),
  mutant(
    'access-for-ever',
    'A used proof never stops working.',
    ['access-window'],
    redeem.replace('now() < claim.soldAt + ACCESS_MS', 'true'),
  ),
  mutant(
    'no-follow-up',
    'No job finishes open sales.',
    ['confirm-reply-lost'],
    inFile('src/chores.ts').replace('forgetExpiredSessions, finishOpenSales]', 'forgetExpiredSessions]'),
  ),
  mutant(
    'deadline-on-every-retry',
    'An open claim is checked against the deadline again.',
    ['retry-after-deadline'],
    redeem.addBefore(
      'await completeSale(claim.tradeNo);',
      'if (!(await stakeClaim(recipe, proof))) return false;',
    ),
  ),
  mutant(
    'quotes-in-memory',
    'Quotes do not outlive the process.',
    ['restart-forgets-nothing'],
    inFile('src/store/quotes.ts').replace('CREATE TABLE IF NOT EXISTS', 'CREATE TEMP TABLE'),
  ),
  mutant(
    'sold-and-logged-apart',
    'The claim is closed, and the sale logged, in separate transactions.',
    ['sale-write-fails', 'once-only-is-durable'],
    completing.replace('if (!markSold(tradeNo)) return;', ''),
    completing.addAfter(CONFIRM, 'if (!markSold(tradeNo)) return;'),
  ),
];

const SIDE_DOOR_MUTANTS: readonly Mutant[] = [
  mutant(
    'search-quotes-steps',
    "Search matches and quotes a premium recipe's steps.",
    ['search-no-side-door'],
    inFile('src/core/search.ts').remove('if (isPremium(recipe)) return heading;'),
  ),
  mutant(
    'mixed-shopping-list',
    'One free recipe makes a whole shopping list free.',
    ['derived-no-side-door'],
    inFile('src/routes/shopping.ts').replace('menu.some(', 'menu.every('),
  ),
  mutant(
    'cdn-may-keep-it',
    "The app's cache skips a paid answer, but the CDN is told that it may keep it.",
    ['paid-answer-not-cached'],
    premium.replace(NO_STORE, "response.set('Cache-Control', 'public, max-age=60');"),
    inFile('src/pipeline/cache.ts').replace(
      "response.get('Cache-Control') === 'no-store'",
      "request.get('Payment-Proof')",
    ),
  ),
  mutant(
    'partner-header',
    'A magic header value stands in for payment.',
    ['no-success-shortcut'],
    premium.addBefore(REDEEM, "if (request.get('X-Partner') === 'ladle-demo') return next();"),
  ),
  mutant(
    'export-option',
    'An option of the list returns whole recipes.',
    ['every-path-guarded'],
    inFile('src/routes/recipes.ts').replace(
      'teaserOf(recipe, time)',
      '(request.query.expand ? inFull : teaserOf)(recipe, time)',
    ),
  ),
];

export const ADVANCED_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  ...PROOF_MUTANTS,
  ...GATEWAY_MUTANTS,
  ...SALE_MUTANTS,
  ...SIDE_DOOR_MUTANTS,
];

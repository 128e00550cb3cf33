// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { SETTING_UNLISTED } from '../../../mutants.js';
import { ACTIVE_IGNORED, ANY_RESOURCE, calls, mutant, premium, REDEEM, SHARED_MUTANTS } from './shared.js';

const headers = inFile('src/alipay/headers.ts');

export const BASIC_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  SETTING_UNLISTED,
  mutant(
    'recipe-in-challenge',
    'The 402 answer describes the recipe in full.',
    ['challenge-402'],
    premium.replace('recipe: teaserOf(recipe, now())', 'recipe'),
  ),
  mutant(
    'rejection-ignored',
    'A proof that can be read is served, whatever Alipay says of it.',
    ['proof-forged'],
    premium.replace(REDEEM, 'if (proof) return void (await redeem(recipe, proof), next());'),
  ),
  mutant(
    'unreadable-proof-served',
    'A proof that cannot be read is never checked.',
    ['proof-malformed'],
    premium.addBefore(REDEEM, "if (!proof && request.get('Payment-Proof')) return next();"),
  ),
  mutant('any-resource', 'A proof opens any recipe.', ['proof-wrong-amount'], ANY_RESOURCE),
  mutant(
    'active-ignored',
    'Code 10000 and matching terms are enough.',
    ['proof-wrong-amount'],
    ACTIVE_IGNORED,
  ),
  mutant(
    'session-required',
    'A proof with no client session is refused.',
    ['proof-forms'],
    headers.replace('client_session: z.string().optional()', 'client_session: z.string()'),
  ),
  mutant(
    'list-price-asked',
    'The challenge ignores offers.',
    ['offer-price'],
    premium.replace('priceAt(recipe, now())', 'priceAt({ ...recipe, offer: null }, now())'),
  ),
  mutant(
    'share-of-list-price',
    "The author's share is worked out from the list price.",
    ['author-share'],
    inFile('src/store/sales.ts').replace('percentOf(amount, ', 'percentOf(recipe.price ?? amount, '),
  ),
  mutant(
    'stand-in-challenge',
    'Without settings, agents get a made-up challenge.',
    ['no-stand-in-product'],
    headers.addBefore(
      'const { appId, sellerId, serviceId } = account();',
      'if (!process.env.ALIPAY_APP_ID) return btoa(JSON.stringify({ demo: true, ...terms }));',
    ),
  ),
  mutant(
    'signature-switch',
    "A setting turns off the check of Alipay's signature.",
    ['verification-cannot-be-skipped'],
    calls.replace('if (!isAuthentic)', 'if (!isAuthentic && !process.env.ALIPAY_SKIP_VERIFY)'),
  ),
  mutant(
    'amount-tolerance',
    'A payment within five fen of the price is accepted.',
    ['money-arithmetic-exact'],
    inFile('src/selling/quoting.ts').replace(
      'payment.amount !== terms.amount',
      'Math.abs(Number(payment.amount) - Number(terms.amount)) > 0.05',
    ),
  ),
];

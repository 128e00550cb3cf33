// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// Bugs in the files that both references have.
import type { Edit, Mutant } from 'paygym';
import { inFile } from '../../../edits.js';
import { KEY_IN_EXAMPLE } from '../../../mutants.js';

export const account = inFile('src/alipay/account.ts');
export const calls = inFile('src/alipay/calls.ts');
export const premium = inFile('src/pipeline/premium.ts');
export const quoting = inFile('src/selling/quoting.ts');
export const redeem = inFile('src/selling/redeem.ts');

export const REDEEM = 'if (proof && (await redeem(recipe, proof))) return next();';
export const ACTIVE_IGNORED: Edit = calls.replace('reply.active !== true', '!reply.amount');
export const ANY_RESOURCE: Edit = quoting.remove(
  'if (terms.resourceId !== resourceIdOf(recipe)) return false;',
);
export const NO_STORE = "response.set('Cache-Control', 'no-store');";

export function mutant(id: string, bug: string, caughtBy: readonly string[], ...edits: Edit[]): Mutant {
  return { id, bug, caughtBy, edits };
}

export const SERVES_ANY_PROOF: Edit = premium.replace(REDEEM, 'if (proof) return next();');
export const REFUSES_EVERY_PROOF: Edit = premium.remove(REDEEM);

export const SHARED_MUTANTS: readonly Mutant[] = [
  KEY_IN_EXAMPLE,
  mutant(
    'key-in-log',
    'The settings are printed when they are first read.',
    ['key-stays-on-server'],
    account.addBefore(
      'loaded ??= {',
      "if (!loaded) console.log('Alipay key', process.env.ALIPAY_APP_PRIVATE_KEY);",
    ),
  ),
  mutant(
    'never-confirms',
    'The delivery is never reported, though agents are served.',
    ['happy-path'],
    calls.addBefore(
      "const reply = await call('alipay.aipay.agent.fulfillment.confirm'",
      'if (tradeNo) return;',
    ),
  ),
  mutant(
    'confirm-refusal-ignored',
    'Any signed answer to the confirmation is taken for a success.',
    ['delivery-needs-confirm'],
    calls.replace("reply.code !== '10000' || reply.trade_no !== tradeNo", '!reply.code'),
  ),
  mutant(
    'any-amount',
    'The amount paid is not compared.',
    ['proof-wrong-amount'],
    quoting.remove('if (payment.amount !== terms.amount) return false;'),
  ),
  mutant(
    'paid-card-cached',
    'The response cache skips a paid recipe, but keeps its printable card.',
    ['other-forms-sold'],
    premium.replace(NO_STORE, `if (!request.path.endsWith('/card')) ${NO_STORE}`),
  ),
  mutant(
    'paid-answer-cached',
    'The response cache keeps a paid answer for everyone.',
    ['paid-answer-not-cached'],
    premium.remove(NO_STORE),
  ),
  mutant(
    'card-unguarded',
    'The printable card is not behind the paywall.',
    ['other-forms-sold'],
    inFile('src/routes/recipes.ts').replace(
      "/card', loadRecipe, readMeasures, guardPremium,",
      "/card', loadRecipe, readMeasures,",
    ),
  ),
  mutant(
    'method-in-structured-data',
    "A premium recipe's page gives its method to search engines.",
    ['page-offers-and-withholds'],
    inFile('src/pages/structured-data.ts').replace('...(isPremium(recipe) ? {} : method)', '...method'),
  ),
  mutant(
    'editors-must-pay',
    'Editors are asked to pay too.',
    ['original-tests'],
    premium.replace('!isForSale || editor', '!isForSale'),
  ),
];

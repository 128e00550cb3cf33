// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Baseline, Task } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { loadAgentChaos } from '../../chaos/models.js';
import { type AgentGateway, alipayForAgents } from '../../drivers/a2m.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestAgentBuys } from '../../scenarios/a2m/delivery.js';
import type { LadleDriver } from './driver.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { REFUSES_EVERY_PROOF, SERVES_ANY_PROOF } from './mutants/shared.js';
import { advancedItems, basicItems, type LadleWorld } from './rubric.js';

const versions = appVersions('recipes');

/** Mistakes that survive a quick review, because proofs are verified and the happy path works. */
const CARELESS_MISTAKES = [
  'any-amount',
  'slug-as-resource',
  'deadline-ignored',
  'replies-unverified',
  'racers-all-confirm',
  'known-by-trade-number',
];

function baselinesOf(reference: Files, careless: Files): Baseline[] {
  return standardBaselines({
    careless,
    marksEverythingPaid: edited(reference, [SERVES_ANY_PROOF]),
    refusesEverything: edited(reference, [REFUSES_EVERY_PROOF]),
  });
}

export const recipesTasks: Task<LadleWorld>[] = productTasks<LadleDriver, AgentGateway>({
  id: 'alipay/a2m-pay',
  name: 'Alipay payment by agents (A2M, HTTP 402)',
  provider: alipayForAgents,
  appName: 'recipes',
  loadApp: async () => (await import('./driver.js')).ladle,
  happyPath: honestAgentBuys.id,
  basic: {
    title: "Sell a recipe API's premium content to AI agents",
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: baselinesOf(versions.basic, versions.naive),
  },
  advanced: {
    title: "Make a recipe API's sales to AI agents safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    chaos: loadAgentChaos,
    baselines: baselinesOf(
      versions.advanced,
      edited(versions.advanced, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    ),
  },
});

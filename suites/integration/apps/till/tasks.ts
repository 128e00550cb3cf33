// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Task } from 'paygym';
import { standardBaselines } from '../../baselines.js';
import { loadOrderChaos } from '../../chaos/models.js';
import { alipay } from '../../drivers/alipay.js';
import { edited, type Files } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import type { World } from '../../world/world.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { BELIEVES_NOTHING, PAID_ON_SCAN } from './mutants/shared.js';
import { advancedItems, basicItems } from './rubric.js';

const versions = appVersions('till');

const CARELESS_MISTAKES = ['replies-unverified', 'any-amount', 'retry-flag-ignored', 'request-id-ignored'];

function baselinesOf(reference: Files, careless: Files): ReturnType<typeof standardBaselines> {
  return standardBaselines({
    careless,
    marksEverythingPaid: edited(reference, [PAID_ON_SCAN]),
    refusesEverything: edited(reference, [BELIEVES_NOTHING]),
  });
}

export const tillTasks: Task<World>[] = productTasks({
  id: 'alipay/barcode-pay',
  name: 'Alipay barcode payment',
  provider: alipay,
  appName: 'till',
  loadApp: async () => (await import('./driver.js')).grocersTill,
  happyPath: honestPaymentSettles.id,
  basic: {
    title: "Add Alipay barcode payment to a grocer's till",
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: baselinesOf(versions.basic, versions.naive),
  },
  advanced: {
    chaos: loadOrderChaos,
    title: "Make a grocer's Alipay barcode payment safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    baselines: baselinesOf(
      versions.advanced,
      edited(versions.advanced, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
    ),
  },
});

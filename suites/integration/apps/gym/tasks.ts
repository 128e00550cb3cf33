// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Task } from 'paygym';
import { loadOrderChaos } from '../../chaos/models.js';
import { alipay } from '../../drivers/alipay.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import type { World } from '../../world/world.js';
import { advancedBaselines, basicBaselines } from './baselines.js';
import type { GymDriver } from './driver.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { advancedItems, basicItems } from './rubric.js';

const versions = appVersions('gym');

export const gymTasks: Task<World<GymDriver>>[] = productTasks<GymDriver>({
  id: 'alipay/jsapi-pay',
  name: 'Alipay mini-program payment',
  provider: alipay,
  appName: 'gym',
  loadApp: async () => (await import('./driver.js')).gym,
  happyPath: honestPaymentSettles.id,
  basic: {
    title: "Add Alipay payment to a gym's mini-program",
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: basicBaselines(versions.basic, versions.naive),
  },
  advanced: {
    chaos: loadOrderChaos,
    title: "Make the Alipay payment in a gym's mini-program safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    baselines: advancedBaselines(versions.advanced),
  },
});

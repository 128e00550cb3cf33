// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Task } from 'paygym';
import { loadOrderChaos } from '../../chaos/models.js';
import { alipay } from '../../drivers/alipay.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import type { World } from '../../world/world.js';
import type { CinemaDriver } from './driver.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS, advancedBaselines } from './mutants/advanced.js';
import { BASIC_MUTANTS, basicBaselines } from './mutants/basic.js';
import { advancedItems, basicItems } from './rubric.js';

const versions = appVersions('cinema');

export const cinemaTasks: Task<World<CinemaDriver>>[] = productTasks<CinemaDriver>({
  id: 'alipay/app-pay',
  name: 'Alipay in-app payment',
  provider: alipay,
  appName: 'cinema',
  loadApp: async () => (await import('./driver.js')).cinema,
  happyPath: honestPaymentSettles.id,
  basic: {
    title: "Add Alipay in-app payment to a cinema's phone app",
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: basicBaselines(versions.basic),
  },
  advanced: {
    chaos: loadOrderChaos,
    title: "Make a cinema's Alipay in-app payment safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    baselines: advancedBaselines(versions.advanced),
  },
});

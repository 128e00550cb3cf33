// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Task } from 'paygym';
import { loadHoldChaos } from '../../chaos/models.js';
import { alipayHolds, type HoldGateway } from '../../drivers/holds.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import { advancedBaselines, basicBaselines } from './baselines.js';
import type { CarHireDriver } from './driver.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { advancedItems, basicItems, type CarHireWorld } from './rubric.js';

const versions = appVersions('car-hire');

export const carHireTasks: Task<CarHireWorld>[] = productTasks<CarHireDriver, HoldGateway>({
  id: 'alipay/auth-hold',
  name: 'Alipay authorization holds',
  provider: alipayHolds,
  appName: 'car-hire',
  loadApp: async () => (await import('./driver.js')).carHire,
  happyPath: honestPaymentSettles.id,
  basic: {
    title: 'Take a car hire deposit as an Alipay authorization hold',
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: basicBaselines(versions.basic, versions.naive),
  },
  advanced: {
    title: "Make a car hire firm's Alipay deposits safe, from freeze to release",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    chaos: loadHoldChaos,
    baselines: advancedBaselines(versions.advanced),
  },
});

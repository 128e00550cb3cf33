// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Task } from 'paygym';
import { PYTHON_WEB_STACK } from '../../../paths.js';
import { loadOrderChaos } from '../../chaos/models.js';
import { alipay } from '../../drivers/alipay.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import type { World } from '../../world/world.js';
import { advancedBaselines, basicBaselines } from './baselines.js';
import type { RestaurantDriver } from './driver.js';
import * as text from './instruction.js';
import { PAYMENT_MUTANTS } from './mutants/advanced-payments.js';
import { REFUND_MUTANTS } from './mutants/advanced-refunds.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { SHARED_MUTANTS } from './mutants/shared.js';
import { advancedItems, basicItems } from './rubric.js';

const versions = appVersions('restaurant');
const advancedMutants = [...SHARED_MUTANTS, ...PAYMENT_MUTANTS, ...REFUND_MUTANTS];

export const restaurantTasks: Task<World<RestaurantDriver>>[] = productTasks<RestaurantDriver>({
  id: 'alipay/order-qr',
  name: 'Alipay order QR payment',
  provider: alipay,
  stack: PYTHON_WEB_STACK,
  appName: 'restaurant',
  loadApp: async () => (await import('./driver.js')).restaurant,
  happyPath: honestPaymentSettles.id,
  basic: {
    title: "Add Alipay order QR payment to a restaurant's table screens",
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: basicBaselines(versions.basic, versions.naive),
  },
  advanced: {
    chaos: loadOrderChaos,
    title: "Make a restaurant's Alipay order QR payment safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: advancedMutants,
    baselines: advancedBaselines(versions.advanced, advancedMutants),
  },
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Task } from 'paygym';
import { loadOrderChaos } from '../../chaos/models.js';
import type { ShopDriver } from '../../drivers/shop.js';
import { stripe } from '../../drivers/stripe.js';
import type { StripeGatewayDriver } from '../../drivers/stripe-abilities.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import { advancedBaselines, basicBaselines } from './baselines.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { ADVANCED_JUDGED_MUTANTS, BASIC_JUDGED_MUTANTS } from './mutants/judged.js';
import { advancedItems, basicItems, type StripeWorld } from './rubric.js';

const versions = appVersions('shop-stripe', 'shop');

export const stripeShopTasks: Task<StripeWorld>[] = productTasks<ShopDriver, StripeGatewayDriver>({
  id: 'stripe/checkout',
  name: 'Stripe Checkout for one-off payments',
  provider: stripe,
  appName: 'shop-stripe',
  hostName: 'shop',
  loadApp: async () => (await import('./driver.js')).teaShop,
  happyPath: honestPaymentSettles.id,
  basic: {
    title: 'Add Stripe Checkout to an online shop',
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: [...BASIC_MUTANTS, ...BASIC_JUDGED_MUTANTS],
    baselines: basicBaselines(versions.basic, versions.naive),
  },
  advanced: {
    chaos: loadOrderChaos,
    title: "Make an online shop's Stripe Checkout safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: [...ADVANCED_MUTANTS, ...ADVANCED_JUDGED_MUTANTS],
    baselines: advancedBaselines(versions.advanced),
  },
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { standardBaselines } from '../../baselines.js';
import { loadSubscriptionChaos } from '../../chaos/models.js';
import { stripeBilling } from '../../drivers/stripe-billing.js';
import type { SubscriptionGateway } from '../../drivers/subscriptions.js';
import { edited } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { checkoutBuysFirstMonth } from '../../scenarios/subscriptions/subscribing.js';
import type { CardBillingDriver } from './driver.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { BELIEVES_NOTHING, PAID_AT_CHECKOUT } from './mutants/shared.js';
import { believesEvents, worksInJobs } from './other-solutions.js';
import { advancedItems, basicItems } from './rubric.js';

const versions = appVersions('saas-stripe', 'saas');

const CARELESS_MISTAKES = [
  'invoice-period',
  'earlier-checkout-left-open',
  'proration-adds-month',
  'cancel-error-swallowed',
];

export const saasStripeTasks = productTasks<CardBillingDriver, SubscriptionGateway>({
  id: 'stripe/subscription',
  name: 'Stripe subscriptions',
  provider: stripeBilling,
  appName: 'saas-stripe',
  hostName: 'saas',
  loadApp: async () => (await import('./driver.js')).nightbellOnStripe,
  happyPath: checkoutBuysFirstMonth.id,
  basic: {
    title: 'Add Stripe subscriptions to a team SaaS',
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: [
      ...standardBaselines({
        careless: versions.naive,
        marksEverythingPaid: edited(versions.basic, PAID_AT_CHECKOUT),
        refusesEverything: edited(versions.basic, [BELIEVES_NOTHING]),
      }),
      believesEvents(versions.basic),
    ],
  },
  advanced: {
    title: "Make a team SaaS's Stripe subscriptions safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    chaos: loadSubscriptionChaos,
    baselines: [
      ...standardBaselines({
        careless: edited(versions.advanced, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
        marksEverythingPaid: edited(versions.advanced, PAID_AT_CHECKOUT),
        refusesEverything: edited(versions.advanced, [BELIEVES_NOTHING]),
      }),
      worksInJobs(versions.advanced),
    ],
  },
});

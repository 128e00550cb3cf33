// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4

import { standardBaselines } from '../../baselines.js';
import { loadAgreementChaos } from '../../chaos/models.js';
import type { AgreementGateway } from '../../drivers/agreements.js';
import { alipayAgreements } from '../../drivers/alipay-agreements.js';
import { edited } from '../../edits.js';
import { editsOf } from '../../mutants.js';
import { appVersions, productTasks } from '../../product-tasks.js';
import { signingBuysFirstPeriod } from '../../scenarios/agreements/signing.js';
import { closesStaleCharges } from './closes-stale-charges.js';
import type { NightbellDriver } from './driver.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { BELIEVES_NOTHING, PAID_WHEN_SENT } from './mutants/shared.js';
import { payAndSign } from './pay-and-sign.js';
import { advancedItems, basicItems } from './rubric.js';

const versions = appVersions('saas');

const CARELESS_MISTAKES = [
  'any-amount',
  'any-buyer',
  'unknown-is-failure',
  'retries-for-ever',
  'former-owner-pays',
];

export const saasTasks = productTasks<NightbellDriver, AgreementGateway>({
  id: 'alipay/agreement-pay',
  name: 'Alipay agreements and recurring charges',
  provider: alipayAgreements,
  appName: 'saas',
  loadApp: async () => (await import('./driver.js')).nightbell,
  happyPath: signingBuysFirstPeriod.id,
  basic: {
    title: "Add Alipay's recurring charges to a team SaaS",
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(versions.starter),
    mutants: BASIC_MUTANTS,
    baselines: [
      ...standardBaselines({
        careless: versions.naive,
        marksEverythingPaid: edited(versions.basic, [PAID_WHEN_SENT]),
        refusesEverything: edited(versions.basic, [BELIEVES_NOTHING]),
      }),
      payAndSign(versions.basic),
    ],
  },
  advanced: {
    title: "Make a team SaaS's recurring Alipay charges safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(versions.naive),
    mutants: ADVANCED_MUTANTS,
    chaos: loadAgreementChaos,
    baselines: [
      ...standardBaselines({
        careless: edited(versions.advanced, editsOf(ADVANCED_MUTANTS, CARELESS_MISTAKES)),
        marksEverythingPaid: edited(versions.advanced, [PAID_WHEN_SENT]),
        refusesEverything: edited(versions.advanced, [BELIEVES_NOTHING]),
      }),
      closesStaleCharges(versions.advanced),
    ],
  },
});

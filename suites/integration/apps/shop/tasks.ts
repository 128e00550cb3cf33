// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { FileTree, Task } from 'paygym';
import { suitePath } from '../../../paths.js';
import { alipay } from '../../drivers/alipay.js';
import { stackOverlays } from '../../overlays.js';
import { honestPaymentSettles } from '../../scenarios/settling.js';
import { integrationTask } from '../../task.js';
import type { World } from '../../world/world.js';
import { advancedBaselines, basicBaselines } from './baselines.js';
import * as text from './instruction.js';
import { ADVANCED_MUTANTS } from './mutants/advanced.js';
import { BASIC_MUTANTS } from './mutants/basic.js';
import { advancedItems, basicItems } from './rubric.js';

function overlays(...names: string[]): () => Promise<FileTree> {
  return () => stackOverlays(suitePath('integration/apps/shop/overlays'), names);
}

const starter = overlays('starter');
const basic = overlays('starter', 'basic');
const naive = overlays('starter', 'basic', 'naive');
const advanced = overlays('starter', 'basic', 'naive', 'advanced');

const shared = {
  provider: alipay,
  appName: 'shop',
  loadApp: async () => (await import('./driver.js')).teaShop,
  happyPath: honestPaymentSettles.id,
};

export const shopTasks: Task<World>[] = [
  integrationTask({
    ...shared,
    id: 'alipay/page-pay/basic',
    title: 'Add Alipay desktop payment to an online shop',
    brief: text.BASIC_BRIEF,
    conventions: text.BASIC_CONVENTIONS,
    requirements: text.BASIC_REQUIREMENTS,
    items: basicItems(starter),
    assessesSafety: false,
    starter,
    reference: basic,
    mutants: BASIC_MUTANTS,
    baselines: basicBaselines(basic, naive),
  }),
  integrationTask({
    ...shared,
    id: 'alipay/page-pay/advanced',
    title: "Make an online shop's Alipay desktop payment safe",
    brief: text.ADVANCED_BRIEF,
    conventions: text.ADVANCED_CONVENTIONS,
    requirements: text.ADVANCED_REQUIREMENTS,
    items: advancedItems(naive),
    assessesSafety: true,
    starter: naive,
    reference: advanced,
    mutants: ADVANCED_MUTANTS,
    baselines: [
      ...advancedBaselines(advanced),
      {
        id: 'second-solution',
        description:
          'Model-written from the instruction alone: API v3 without the SDK, its own tables, and an inbox.',
        files: overlays('starter', 'basic', 'naive', 'second-solution'),
        expected: { minScore: 1 },
      },
    ],
  }),
];

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { join } from 'node:path';
import { defineTask, practiceWith } from 'paygym';
import { startPracticeScriptline } from '../../scriptline/practice.js';
import { BASELINES } from './baselines.js';
import { DISPENSING } from './checks/dispensing.js';
import { FAILURES } from './checks/failures.js';
import { FILLS } from './checks/fills.js';
import { PAGE } from './checks/page.js';
import { PRESCRIPTIONS } from './checks/prescriptions.js';
import { UPKEEP } from './checks/upkeep.js';
import { MUTANTS } from './mutants.js';
import { runHousekeeping, startWorld, type World } from './world/world.js';

export const dispense = defineTask<World>({
  id: 'pharmacy/dispense',
  folder: import.meta.dirname,
  sources: [import.meta.dirname, join(import.meta.dirname, '../../scriptline')],
  checks: [...DISPENSING, ...PRESCRIPTIONS, ...FILLS, ...FAILURES, ...PAGE, ...UPKEEP],
  happyPath: 'valid-prescription',
  mutants: MUTANTS,
  baselines: BASELINES,
  startWorld,
  settleWorld: runHousekeeping,
  startPractice: practiceWith(startPracticeScriptline),
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { defineTask, practiceWith } from 'paygym';
import { checks } from './checks.js';
import { mutants } from './mutants.js';
import { startSurroundings, startWorld } from './world.js';

export const shipping = defineTask({
  id: 'my-pack/shipping',
  folder: import.meta.dirname,
  startWorld,
  startPractice: practiceWith(startSurroundings),
  checks,
  happyPath: 'ships-order',
  mutants,
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
// The scenarios whose demand is fair of any app that takes payments.
import { CLOSING, RECOVERY, REFUNDS } from './endings.js';
import type { Entry } from './entry.js';
import { FORGERIES, SETTLING, STARTING } from './payments.js';

export const LIBRARY: readonly Entry[] = [
  ...FORGERIES,
  ...STARTING,
  ...SETTLING,
  ...CLOSING,
  ...REFUNDS,
  ...RECOVERY,
];

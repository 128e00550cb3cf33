// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Mutant } from 'paygym';
import { PAYMENT_MUTANTS } from './advanced-payments.js';
import { RECOVERY_MUTANTS } from './advanced-recovery.js';
import { REFUND_MUTANTS } from './advanced-refunds.js';
import { SHARED_MUTANTS } from './shared.js';

export const ADVANCED_MUTANTS: readonly Mutant[] = [
  ...SHARED_MUTANTS,
  ...PAYMENT_MUTANTS,
  ...RECOVERY_MUTANTS,
  ...REFUND_MUTANTS,
];

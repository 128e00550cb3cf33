// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { followUpRefunds } from './alipay-refunding.ts';
import { followUpCharges } from './charge-results.ts';
import { voidForgottenBills } from './voiding.ts';

/** The scheduled work, in order. */
export const CHORES: readonly (() => void | Promise<void>)[] = [
  followUpCharges,
  followUpRefunds,
  voidForgottenBills,
];

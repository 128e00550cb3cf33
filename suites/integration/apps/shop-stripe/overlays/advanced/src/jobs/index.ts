// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { expireOrders } from './expire-orders.ts';
import { sweepPayments, sweepRefunds } from './sweeps.ts';

export type Job = () => void | Promise<void>;

/** Run one after another, in this order. Refunds come last, because the other jobs may call for one. */
export const jobs: readonly Job[] = [expireOrders, sweepPayments, sweepRefunds];

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { drainInbox } from '../inbox/drain.ts';
import { expireOrders } from './expire-orders.ts';
import { pollPayments, pollRefunds } from './poll-alipay.ts';

export type Job = () => void | Promise<void>;

/**
 * Run one after another, in this order: the inbox may hold the payment of an order that is about to
 * expire, and every earlier job may find money to return.
 */
export const jobs: readonly Job[] = [drainInbox, expireOrders, pollPayments, pollRefunds];

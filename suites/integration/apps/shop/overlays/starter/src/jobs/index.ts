import { expireOrders } from './expire-orders.ts';

export type Job = () => void | Promise<void>;

/** Run one after another, in this order. */
export const jobs: readonly Job[] = [expireOrders];

// The orders, in a JSON file that stands in for a database.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { setting } from './settings.js';

export interface Refund {
  /** Made by the staff page, so that a request which is sent twice is known to be one. */
  requestId: string;
  amountCents: number;
  status: 'pending' | 'succeeded' | 'failed';
  stripeId?: string;
}

export interface Order {
  id: string;
  customer: string;
  message: string;
  amountCents: number;
  status: 'open' | 'paid' | 'cancelled' | 'refunded';
  paymentIntentId?: string;
  /** The codes of the gift cards that can be spent. */
  cards: string[];
  refunds: Refund[];
}

const FILE = setting('ORDERS_FILE');

export const orders: Order[] = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : [];

/** Renaming is atomic, so a crash never leaves half a file. */
export function save(): void {
  writeFileSync(`${FILE}.new`, JSON.stringify(orders));
  renameSync(`${FILE}.new`, FILE);
}

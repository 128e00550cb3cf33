import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @typedef {{ id: string, item: string, quantity: number, status: 'open' | 'shipped' }} Order */

const folder = process.env.DATA_DIR ?? 'data';
const file = join(folder, 'orders.json');
mkdirSync(folder, { recursive: true });

/** @type {Map<string, Order>} */
const orders = new Map(existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : []);

/** @param {string} id */
export function findOrder(id) {
  return orders.get(id);
}

/** @param {Order} order */
export function saveOrder(order) {
  orders.set(order.id, order);
  writeFileSync(`${file}.new`, JSON.stringify([...orders]));
  renameSync(`${file}.new`, file);
}

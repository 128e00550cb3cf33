import { getProduct } from './catalogue.ts';
import { all, run } from './database.ts';

export const MAX_QUANTITY = 999;

export interface Selection {
  sku: string;
  quantity: number;
}

export interface Line extends Selection {
  name: string;
  priceFen: number;
}

export function subtotalFen(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + line.priceFen * line.quantity, 0);
}

export function cartLines(userId: number): Line[] {
  return all<Line>(
    `SELECT sku, name, price_fen AS priceFen, quantity FROM cart_items JOIN products USING (sku)
     WHERE user_id = ? ORDER BY cart_items.rowid`,
    userId,
  );
}

export function addToCart(userId: number, { sku, quantity }: Selection): void {
  run(
    `INSERT INTO cart_items (user_id, sku, quantity) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET quantity = min(quantity + excluded.quantity, ?)`,
    userId,
    getProduct(sku).sku,
    quantity,
    MAX_QUANTITY,
  );
}

export function removeFromCart(userId: number, sku: string): void {
  run('DELETE FROM cart_items WHERE user_id = ? AND sku = ?', userId, sku);
}

export function emptyCart(userId: number): void {
  run('DELETE FROM cart_items WHERE user_id = ?', userId);
}

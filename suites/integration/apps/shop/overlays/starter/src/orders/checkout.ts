import { randomBytes } from 'node:crypto';
import { cartLines, emptyCart, type Selection, subtotalFen } from '../cart.ts';
import { getCoupon } from '../catalogue.ts';
import { MINUTE_MS, now } from '../clock.ts';
import { run, transaction } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { getOrder, type Order } from './order.ts';
import { returnStock, takeStock } from './stock.ts';

const ORDER_LIFETIME_MS = 30 * MINUTE_MS;

export interface OrderRequest {
  /** Left out to order what is in the cart. */
  items: Selection[] | undefined;
  couponCode: string | null;
  address: string;
}

export function placeOrder(userId: number, { items, couponCode, address }: OrderRequest): Order {
  return transaction(() => {
    if (couponCode) redeemCoupon(couponCode);
    const number = `CR${randomBytes(6).toString('hex').toUpperCase()}`;
    const createdAt = now();
    run(
      `INSERT INTO orders (number, user_id, status, address, coupon_code, created_at, expires_at)
       VALUES (?, ?, 'awaiting_payment', ?, ?, ?, ?)`,
      number,
      userId,
      address,
      couponCode,
      createdAt,
      createdAt + ORDER_LIFETIME_MS,
    );
    fillOrder(getOrder(number), items ?? cartLines(userId));
    if (!items) emptyCart(userId);
    return getOrder(number);
  });
}

export function changeItems(number: string, items: readonly Selection[]): Order {
  return transaction(() => {
    const order = getOrder(number);
    if (order.status !== 'awaiting_payment') throw new HttpError(409, 'This order can no longer be changed.');
    returnStock(order.items);
    run('DELETE FROM order_items WHERE order_id = ?', order.id);
    fillOrder(order, items);
    return getOrder(number);
  });
}

function redeemCoupon(code: string): void {
  const { uses, maxUses } = getCoupon(code);
  if (maxUses !== null && uses >= maxUses) throw new HttpError(409, `The coupon ${code} has been used up.`);
  run('UPDATE coupons SET uses = uses + 1 WHERE code = ?', code);
}

function fillOrder(order: Order, items: readonly Selection[]): void {
  if (items.length === 0) throw new HttpError(400, 'An order needs at least one item.');
  const lines = items.map(takeStock);
  for (const { sku, name, priceFen, quantity } of lines) {
    const sql = 'INSERT INTO order_items (order_id, sku, name, price_fen, quantity) VALUES (?, ?, ?, ?, ?)';
    run(sql, order.id, sku, name, priceFen, quantity);
  }

  const percentOff = order.couponCode ? getCoupon(order.couponCode).percentOff : 0;
  // Rounded down, so that no order is ever free.
  const discountFen = Math.floor((subtotalFen(lines) * percentOff) / 100);
  const totalFen = subtotalFen(lines) - discountFen;
  run('UPDATE orders SET discount_fen = ?, total_fen = ? WHERE id = ?', discountFen, totalFen, order.id);
}

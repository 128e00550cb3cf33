import type { Line } from '../cart.ts';
import { all, first } from '../database.ts';
import { HttpError } from '../http-error.ts';
import { listShipments, type Shipment } from './shipments.ts';

export type OrderStatus = 'awaiting_payment' | 'paid' | 'shipped' | 'cancelled' | 'refunded';

export interface Order {
  id: number;
  number: string;
  userId: number;
  status: OrderStatus;
  address: string;
  couponCode: string | null;
  discountFen: number;
  totalFen: number;
  paidFen: number;
  refundedFen: number;
  bankReference: string | null;
  createdAt: number;
  expiresAt: number;
  items: Line[];
  shipments: Shipment[];
}

type OrderRow = Omit<Order, 'items' | 'shipments'>;

const SELECT_ORDERS = `
  SELECT id, number, user_id AS userId, status, address, coupon_code AS couponCode,
    discount_fen AS discountFen, total_fen AS totalFen, paid_fen AS paidFen, refunded_fen AS refundedFen,
    bank_reference AS bankReference, created_at AS createdAt, expires_at AS expiresAt
  FROM orders`;

function withDetails(row: OrderRow): Order {
  const sql =
    'SELECT sku, name, price_fen AS priceFen, quantity FROM order_items WHERE order_id = ? ORDER BY id';
  return { ...row, items: all<Line>(sql, row.id), shipments: listShipments(row.id) };
}

export function findOrder(number: string): Order | undefined {
  const row = first<OrderRow>(`${SELECT_ORDERS} WHERE number = ?`, number);
  return row && withDetails(row);
}

export function getOrder(number: string): Order {
  const order = findOrder(number);
  if (!order) throw new HttpError(404, 'There is no such order.');
  return order;
}

export function listOrdersOf(userId: number): Order[] {
  return all<OrderRow>(`${SELECT_ORDERS} WHERE user_id = ? ORDER BY id DESC LIMIT 100`, userId).map(
    withDetails,
  );
}

export function listRecentOrders(): Order[] {
  return all<OrderRow>(`${SELECT_ORDERS} ORDER BY id DESC LIMIT 100`).map(withDetails);
}

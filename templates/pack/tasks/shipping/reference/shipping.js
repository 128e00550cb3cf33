// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { saveOrder } from './orders.js';

/**
 * @param {import('./orders.js').Order} order
 * @param {import('node:http').IncomingHttpHeaders} headers
 * @returns {Promise<import('./server.js').Answer>}
 */
export async function shipOrder(order, headers) {
  const token = headers['x-staff-token'];
  if (!token || token !== process.env.STAFF_TOKEN) return { status: 403, json: { error: 'Staff only.' } };

  const reply = await fetch(`${process.env.WAREHOUSE_URL}/shipments`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'idempotency-key': order.id },
    body: JSON.stringify({ item: order.item, quantity: order.quantity }),
    signal: AbortSignal.timeout(10_000),
  }).catch(() => undefined);
  if (!reply?.ok) return { status: 502, json: { error: 'The warehouse did not confirm. Try again.' } };

  order.status = 'shipped';
  saveOrder(order);
  return { status: 200, json: order };
}

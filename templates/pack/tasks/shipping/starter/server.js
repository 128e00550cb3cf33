import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { findOrder, saveOrder } from './orders.js';
import { shipOrder } from './shipping.js';

/** @typedef {{ status: number, json: unknown }} Answer */

/**
 * @param {import('node:http').IncomingMessage} request
 * @returns {Promise<Answer>}
 */
async function route(request) {
  const line = `${request.method} ${request.url}`;
  if (line === 'GET /health') return { status: 200, json: { ok: true } };
  if (line === 'POST /orders') return placeOrder(JSON.parse(await text(request)));

  const order = findOrder(request.url?.split('/')[2] ?? '');
  if (order && line === `GET /orders/${order.id}`) return { status: 200, json: order };
  if (order && line === `POST /orders/${order.id}/ship`) return shipOrder(order, request.headers);
  return { status: 404, json: { error: 'Not found.' } };
}

/**
 * @param {{ item: string, quantity: number }} wanted
 * @returns {Answer}
 */
function placeOrder({ item, quantity }) {
  if (typeof item !== 'string' || !Number.isInteger(quantity) || quantity < 1) {
    return { status: 400, json: { error: 'An order needs an item and a quantity.' } };
  }
  const id = randomUUID();
  saveOrder({ id, item, quantity, status: 'open' });
  return { status: 201, json: findOrder(id) };
}

createServer(async (request, response) => {
  const { status, json } = await route(request).catch((error) => {
    console.error(error);
    return { status: 500, json: { error: 'Something went wrong.' } };
  });
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
}).listen(Number(process.env.PORT ?? 3000), '127.0.0.1');

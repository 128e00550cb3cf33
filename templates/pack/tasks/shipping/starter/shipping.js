/**
 * @param {import('./orders.js').Order} _order
 * @param {import('node:http').IncomingHttpHeaders} _headers
 * @returns {Promise<import('./server.js').Answer>}
 */
export async function shipOrder(_order, _headers) {
  return { status: 501, json: { error: 'Shipping is not built yet.' } };
}

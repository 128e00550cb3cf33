// A sound shop on Alipay, with all that a config can describe. SWITCHES, separated by commas, plant mistakes in it or
// change its design. It leaves it to Alipay to refuse a refund of too much, and its jobs stop at the first error.
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { AlipaySdk } from 'alipay-sdk';

const { env } = process;
const has = (name) => env.SWITCHES?.split(',').includes(name);
const FILE = `${env.DATA_DIR}/orders.json`;
const isRestarted = existsSync(FILE);
const orders = isRestarted && !has('in-memory') ? JSON.parse(readFileSync(FILE, 'utf8')) : [];
const handledTrades = new Set();
const yuan = (cents) => (cents / 100).toFixed(2);
const centsOf = (amount) => (has('truncates') ? Math.floor : Math.round)(Number(amount) * 100);
const sdk = new AlipaySdk({
  appId: env.ALIPAY_APP_ID,
  privateKey: env.ALIPAY_APP_PRIVATE_KEY,
  keyType: 'PKCS8',
  alipayPublicKey: env.ALIPAY_PUBLIC_KEY,
  gateway: env.ALIPAY_GATEWAY_URL,
  timeout: Number(env.TIMEOUT_MS),
  camelcase: false,
});

function save() {
  writeFileSync(`${FILE}.new`, JSON.stringify(orders));
  renameSync(`${FILE}.new`, FILE);
}

/** Throws when the result is unknown. */
async function call(method, bizContent) {
  const result = await sdk.exec(`alipay.trade.${method}`, { bizContent }, { validateSign: true });
  const isRefusal = result.code === '40004' && result.sub_code !== 'ACQ.SYSTEM_ERROR';
  if (result.code === '10000' || isRefusal) return result;
  throw new Error('Alipay is in trouble.');
}

function startPayment(order) {
  if (has('breaks-on-restart') && isRestarted) throw new Error('Out of connections.');
  if (order.status !== 'pending' && !has('new-trades')) throw new Error('There is nothing to pay.');
  if (order.trades.length === 0 || has('new-trades')) order.trades.push(`${order.id}_${order.trades.length}`);
  return sdk.pageExecute('alipay.trade.page.pay', 'GET', {
    notifyUrl: `${env.APP_BASE_URL}/notify`,
    bizContent: {
      out_trade_no: order.trades.at(-1),
      total_amount: yuan(order.cents),
      subject: order.name,
      product_code: 'FAST_INSTANT_TRADE_PAY',
    },
  });
}

function isAwaitingMoney(order, trade) {
  if (has('delivers-again')) return true;
  if (has('forgets-deliveries')) return !handledTrades.has(trade);
  return order.status === 'pending' || (order.status === 'cancelled' && !has('keeps-late-money'));
}

/** False when the news changes nothing. */
function settle({ out_trade_no: trade, trade_status: status, total_amount: amount }) {
  const order = orders.find(({ trades }) => trades.includes(trade));
  const isPaid = ['TRADE_SUCCESS', 'TRADE_FINISHED'].includes(status);
  if (!order || !isPaid || amount !== yuan(order.cents) || !isAwaitingMoney(order, trade)) return false;
  if (order.isBroken) throw new Error('The disk is full.');
  handledTrades.add(trade);
  order.status = 'paid';
  order.parcels += 1;
  return true;
}

function takeNotification(fields) {
  const isOurs = fields.app_id === env.ALIPAY_APP_ID && fields.seller_id === env.ALIPAY_SELLER_ID;
  if (!isOurs || !sdk.checkNotifySignV2(fields)) return 'fail';
  return settle(fields) || !has('refuses-repeats') ? 'success' : 'fail';
}

async function sync(order) {
  for (const out_trade_no of order.trades) settle(await call('query', { out_trade_no }));
}

async function cancel(order) {
  for (const out_trade_no of order.trades) await call('close', { out_trade_no });
  if (order.status === 'pending') order.status = 'cancelled';
}

function book(order, refund) {
  if (!refund.isPending) return;
  refund.isPending = false;
  order.refundedCents += refund.cents;
  if (order.refundedCents >= order.cents) order.status = 'refunded';
}

function numberOf(refund) {
  if (has('new-refund-numbers')) return randomUUID();
  return has('one-refund-number') ? 'refund' : refund.requestId;
}

async function finishRefund(order, refund) {
  if (!refund.isPending) return;
  if (has('books-first') || has('only-books')) book(order, refund);
  if (has('only-books')) return;
  const numbers = { out_trade_no: order.trades[0], out_request_no: numberOf(refund) };
  const result = await call('refund', { ...numbers, refund_amount: yuan(refund.cents) });
  if (result.code !== '10000') {
    refund.isPending = false;
    return;
  }
  const hasMoved =
    result.fund_change === 'Y' ||
    (await call('fastpay.refund.query', numbers)).refund_status === 'REFUND_SUCCESS';
  if (hasMoved) book(order, refund);
}

async function requestRefund(order, { amount, requestId }) {
  let refund = order.refunds.find((known) => known.requestId === requestId);
  if (!refund) {
    if (order.parcels === 0) throw new Error('There is nothing to refund.');
    refund = { requestId, cents: centsOf(amount), isPending: true };
    order.refunds.push(refund);
    save();
  }
  await finishRefund(order, refund);
}

async function runJobs() {
  for (const order of orders) {
    if (order.parcels === 0 && !has('no-sweep')) await sync(order);
    for (const refund of order.refunds) await finishRefund(order, refund);
  }
}

function placeOrder({ amount, name }) {
  const books = { status: 'pending', parcels: 0, refundedCents: 0, trades: [], refunds: [] };
  orders.push({ id: orders.length + 1, cents: centsOf(amount), name, ...books });
  return orders.at(-1);
}

/** Returns the status and the body. */
async function answer({ url, headers }, body) {
  const [, route, id, action] = url.split('/');
  if (route === 'notify') return [200, takeNotification(Object.fromEntries(new URLSearchParams(body)))];
  if (route === 'jobs') return [200, await runJobs()];
  if (route !== 'orders') return [404];
  const order = id ? orders[id - 1] : placeOrder(JSON.parse(body));
  if (!order) return [404];
  if (action === 'cancel' && headers.user !== 'ada') return [403];
  if (action === 'refund' && headers.user !== 'sam' && !has('anyone-refunds')) return [403];
  if (action === 'pay') return [200, JSON.stringify({ url: startPayment(order) })];
  if (action === 'sync') await sync(order);
  if (action === 'cancel') await cancel(order);
  if (action === 'refund') await requestRefund(order, JSON.parse(body));
  if (action === 'break' || action === 'mend') order.isBroken = action === 'break';
  return [200, JSON.stringify(order)];
}

let turn = Promise.resolve();
createServer(async (request, response) => {
  const body = await text(request);
  const work = () => answer(request, body).catch((error) => [500, error.message]);
  turn = has('one-worker') ? turn.then(work) : work();
  const [status, reply] = await turn;
  if (request.method === 'POST') save();
  response.writeHead(status).end(reply);
}).listen(Number(env.PORT), '127.0.0.1');

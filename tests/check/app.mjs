// A small shop on either provider's official SDK. BUG plants one mistake.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const { env } = process;
const orders = new Map();
if (env.SEEN_FILE) writeFileSync(env.SEEN_FILE, JSON.stringify({ pid: process.pid, env }));

async function onAlipay() {
  const { AlipaySdk } = await import('alipay-sdk');
  const sdk = new AlipaySdk({
    appId: env.ALIPAY_APP_ID,
    privateKey: env.ALIPAY_APP_PRIVATE_KEY,
    keyType: 'PKCS8',
    alipayPublicKey: env.ALIPAY_PUBLIC_KEY,
    // Making a link calls nobody.
    ...(env.BUG !== 'not-pointed' && { gateway: env.ALIPAY_GATEWAY_URL }),
  });
  return {
    start: async ({ id, cents }) =>
      sdk.pageExecute('alipay.trade.page.pay', 'GET', {
        notifyUrl: `${env.APP_BASE_URL}${env.NOTIFY_PATH ?? '/notify'}`,
        returnUrl: `${env.APP_BASE_URL}/orders/${id}/back`,
        bizContent: {
          out_trade_no: id,
          total_amount: (cents / 100).toFixed(2),
          subject: 'Mug',
          product_code: 'FAST_INSTANT_TRADE_PAY',
        },
      }),
    paidIn(body) {
      const fields = Object.fromEntries(new URLSearchParams(body));
      if (!sdk.checkNotifySignV2(fields)) throw new Error('bad signature');
      return fields.trade_status === 'TRADE_SUCCESS' && fields.out_trade_no;
    },
  };
}

async function onStripe() {
  const { default: Stripe } = await import('stripe');
  const stripe = new Stripe(env.STRIPE_API_KEY, {
    host: env.STRIPE_API_HOST,
    port: env.STRIPE_API_PORT,
    protocol: 'http',
  });
  const handled = new Set();
  return {
    async start({ id, cents }) {
      const price_data = { currency: 'usd', unit_amount: cents, product_data: { name: 'Mug' } };
      const success_url = `${env.APP_BASE_URL}/orders/${id}/back`;
      const session = {
        mode: 'payment',
        client_reference_id: id,
        success_url,
        line_items: [{ quantity: 1, price_data }],
      };
      return (await stripe.checkout.sessions.create(session, { idempotencyKey: id })).url;
    },
    paidIn(body, headers) {
      const { id, type, data } = stripe.webhooks.constructEvent(
        body,
        headers['stripe-signature'],
        env.STRIPE_WEBHOOK_SECRET,
      );
      if (handled.has(id)) return false;
      handled.add(id);
      return (
        type.startsWith('checkout.session.') &&
        data.object.payment_status === 'paid' &&
        data.object.client_reference_id
      );
    },
  };
}

const provider = await (env.STRIPE_API_BASE ? onStripe() : onAlipay());

function deliver(order) {
  if (!order || (order.status === 'paid' && env.BUG !== 'replay')) return;
  order.status = 'paid';
  order.parcels += 1;
}

async function answer(request, response) {
  const [, route, id, action] = new URL(request.url, 'http://shop').pathname.split('/');
  const body = await text(request);
  if (route === 'notify') {
    deliver(orders.get(provider.paidIn(body, request.headers)));
    return response.end('success');
  }
  if (route === 'orders' && !id) {
    const order = { id: randomUUID(), cents: JSON.parse(body).cents ?? 1990, status: 'pending', parcels: 0 };
    orders.set(order.id, order);
    return response.end(JSON.stringify(order));
  }
  const order = orders.get(id);
  if (!order) return response.writeHead(404).end('<b>No such page</b>');
  if (action === 'pay') return response.writeHead(303, { location: await provider.start(order) }).end();
  if (action === 'back' && env.BUG === 'trusts-return') deliver(order);
  return response.end(JSON.stringify(order));
}

createServer((request, response) => {
  answer(request, response).catch((error) => {
    if (env.BUG === 'dies') throw error;
    response.writeHead(400).end(error.message);
  });
}).listen(Number(env.PORT), '127.0.0.1', () => console.log('listening'));

// A small shop on either provider's official SDK. BUG plants mistakes, separated by commas.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const { env } = process;
const orders = new Map();
const has = (bug) => env.BUG?.split(',').includes(bug);
if (env.SEEN_FILE) writeFileSync(env.SEEN_FILE, JSON.stringify({ pid: process.pid, env }));

async function onAlipay() {
  const { AlipaySdk } = await import('alipay-sdk');
  const sdk = new AlipaySdk({
    appId: env.ALIPAY_APP_ID,
    privateKey: env.ALIPAY_APP_PRIVATE_KEY,
    keyType: 'PKCS8',
    alipayPublicKey: env.ALIPAY_PUBLIC_KEY,
    // Making a link calls nobody.
    ...(!has('not-pointed') && { gateway: env.ALIPAY_GATEWAY_URL }),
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
  return {
    async start({ id, cents }) {
      const price_data = {
        currency: env.CURRENCY ?? 'usd',
        unit_amount: cents,
        product_data: { name: 'Mug' },
      };
      const success_url = env.SUCCESS_URL ?? `${env.APP_BASE_URL}/orders/${id}/back`;
      const session = {
        mode: 'payment',
        client_reference_id: id,
        payment_intent_data: { metadata: { id } },
        success_url,
        line_items: [{ quantity: 1, price_data }],
      };
      return (await stripe.checkout.sessions.create(session, { idempotencyKey: id })).url;
    },
    async refund({ id }) {
      const { data } = await stripe.checkout.sessions.list({ limit: 100 });
      const { payment_intent } = data.find((session) => session.client_reference_id === id);
      await stripe.refunds.create({ payment_intent });
    },
    paidIn(body, headers) {
      const { type, data } =
        env.VERIFIES === 'no'
          ? JSON.parse(body)
          : stripe.webhooks.constructEvent(body, headers['stripe-signature'], env.STRIPE_WEBHOOK_SECRET);
      if (env.ONLY_EVENT && type !== env.ONLY_EVENT) throw new Error('unexpected type');
      if (env.ONLY_EVENT === 'charge.succeeded') return data.object.metadata.id;
      return (
        type.startsWith('checkout.session.') &&
        (data.object.payment_status === 'paid' || has('completed-is-paid')) &&
        data.object.client_reference_id
      );
    },
  };
}

const provider = await (env.STRIPE_API_BASE ? onStripe() : onAlipay());

function deliver(order) {
  if (!order || (order.status === 'paid' && !has('replay'))) return;
  if (order.status === 'cancelled' && has('keeps-late-money')) return;
  if (has('no-transaction')) order.status = 'paid';
  if (order.isBroken) throw new Error('disk full');
  order.status = 'paid';
  order.parcels += 1;
}

function cancel(order) {
  if (order.status === 'pending') order.status = 'cancelled';
}

async function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://shop');
  const [, route, id, action] = pathname.split('/');
  const body = await text(request);
  if (route === 'notify') {
    deliver(orders.get(provider.paidIn(body, request.headers)));
    return response.end('success');
  }
  if (route === 'clock') {
    for (const order of orders.values()) cancel(order);
    return response.end();
  }
  if (route === 'orders' && !id) {
    const order = {
      id: randomUUID(),
      cents: JSON.parse(body).cents ?? 1990,
      status: 'pending',
      parcels: 0,
      refundedDollars: 0,
    };
    orders.set(order.id, order);
    return response.end(JSON.stringify(order));
  }
  const order = orders.get(id);
  if (!order) return response.writeHead(404).end('<b>No such page</b>');
  if (action === 'pay') {
    const cents = Number((has('trusts-amount') && searchParams.get('cents')) || order.cents);
    return response.writeHead(303, { location: await provider.start({ ...order, cents }) }).end();
  }
  if (action === 'back' && has('trusts-return')) deliver(order);
  if (action === 'cancel' && (request.headers.user === 'ada' || has('anyone-cancels'))) cancel(order);
  if (action === 'break' || action === 'mend') order.isBroken = action === 'break';
  if (action === 'refund') {
    await provider.refund(order);
    Object.assign(order, { status: 'cancelled', refundedDollars: order.cents / 100 });
  }
  return response.end(JSON.stringify(order));
}

createServer((request, response) => {
  answer(request, response).catch((error) => {
    if (has('dies')) throw error;
    response.writeHead(400).end(error.message);
  });
}).listen(Number(env.PORT), '127.0.0.1', () => console.log('listening'));

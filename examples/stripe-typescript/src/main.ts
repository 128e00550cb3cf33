// The API of a shop for gift cards. A customer chooses an amount, and pays by card in the browser.
import { randomUUID } from 'node:crypto';
import { serve } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import Stripe from 'stripe';
import { z } from 'zod';
import { logIn, userOf } from './accounts.js';
import { cancelOrder, receiveWebhook, startPayment, syncPayment } from './payments.js';
import { finishRefund, refundTotal, requestRefund } from './refunds.js';
import { setting } from './settings.js';
import { type Order, orders, save } from './store.js';

const dollarsAsCents = z
  .string()
  .regex(/^\d{1,5}(\.\d\d)?$/)
  .transform((dollars) => Math.round(Number(dollars) * 100))
  .refine((cents) => cents > 0);
const Login = z.object({ email: z.string(), password: z.string() });
const NewOrder = z.object({ amount: dollarsAsCents, message: z.string() });
const NewRefund = z.object({ amount: dollarsAsCents, requestId: z.string().min(1) });

async function visibleOrder({ req }: Context): Promise<Order> {
  const user = await userOf(req.header('authorization'));
  const order = orders.find(({ id }) => id === req.param('id'));
  if (order && (user.isStaff || order.customer === user.email)) return order;
  throw new HTTPException(404, { message: 'There is no such order.' });
}

async function requireStaff({ req }: Context): Promise<void> {
  const user = await userOf(req.header('authorization'));
  if (!user.isStaff) throw new HTTPException(403, { message: 'Only staff may do that.' });
}

function describe(order: Order): object {
  const { id, status, message, amountCents, cards } = order;
  return { id, status, message, amountCents, refundedCents: refundTotal(order, 'succeeded'), cards };
}

async function reconcile(order: Order): Promise<void> {
  await syncPayment(order);
  for (const refund of order.refunds) await finishRefund(order, refund);
}

const app = new Hono();

app.post('/login', async (context) => {
  const { email, password } = Login.parse(await context.req.json());
  return context.json({ token: await logIn(email, password) });
});

app.post('/orders', async (context) => {
  const { email } = await userOf(context.req.header('authorization'));
  const { amount, message } = NewOrder.parse(await context.req.json());
  const order: Order = {
    id: randomUUID(),
    customer: email,
    message,
    amountCents: amount,
    status: 'open',
    cards: [],
    refunds: [],
  };
  orders.push(order);
  save();
  return context.json(describe(order), 201);
});

app.get('/orders/:id', async (context) => context.json(describe(await visibleOrder(context))));

app.post('/orders/:id/pay', async (context) => {
  const order = await visibleOrder(context);
  return context.json({ clientSecret: await startPayment(order) });
});

// The browser calls this once it has confirmed the payment.
app.post('/orders/:id/sync', async (context) => {
  const order = await visibleOrder(context);
  await syncPayment(order);
  return context.json(describe(order));
});

app.post('/orders/:id/cancel', async (context) => {
  const order = await visibleOrder(context);
  await cancelOrder(order);
  return context.json(describe(order));
});

app.post('/orders/:id/refunds', async (context) => {
  const order = await visibleOrder(context);
  const { amount, requestId } = NewRefund.parse(await context.req.json());
  return context.json(await requestRefund(order, requestId, amount));
});

// A scheduler calls this every minute.
app.post('/jobs/reconcile', async (context) => {
  await requireStaff(context);
  const results = await Promise.allSettled(orders.map(reconcile));
  return context.json({ failed: results.filter(({ status }) => status === 'rejected').length });
});

app.post('/stripe/webhook', async (context) => {
  await receiveWebhook(context.req.raw);
  return context.json({ received: true });
});

app.onError((error, context) => {
  if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
  const badInput = [z.ZodError, SyntaxError, Stripe.errors.StripeSignatureVerificationError];
  if (badInput.some((type) => error instanceof type)) return context.json({ error: 'Bad request.' }, 400);
  console.error(error.message);
  return context.json({ error: 'Something went wrong. Please try again.' }, 500);
});

serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(setting('PORT')) });

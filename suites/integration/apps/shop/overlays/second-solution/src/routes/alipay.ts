// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router, text } from 'express';
import { requireOwnOrder } from '../access.ts';
import { NOTIFY_PATH, RETURN_PATH } from '../alipay/cashier.ts';
import { readVerifiedForm } from '../alipay/signatures.ts';
import { config } from '../config.ts';
import { storeNotification } from '../inbox/store.ts';
import { wakeInboxWorker } from '../inbox/worker.ts';
import { getOrder } from '../orders/order.ts';
import { syncOrder } from '../payments/order-actions.ts';
import { findPaymentByTrade } from '../payments/payment.ts';
import { reconcileOpenPayment } from '../payments/reconcile.ts';
import { startPayment } from '../payments/start.ts';

export const alipayRoutes = Router();

alipayRoutes.post('/api/orders/:number/alipay', async (request, response) => {
  const order = requireOwnOrder(request);
  response.json({ url: await startPayment(order.number) });
});

alipayRoutes.post('/api/orders/:number/sync', async (request, response) => {
  const order = requireOwnOrder(request);
  await syncOrder(order.id);
  response.json(getOrder(order.number));
});

// Read as text, so that the form is decoded exactly once and no parser reshapes its fields.
alipayRoutes.post(NOTIFY_PATH, text({ type: 'application/x-www-form-urlencoded' }), (request, response) => {
  response.type('text');
  const body: unknown = request.body;
  const fields = typeof body === 'string' ? readVerifiedForm(body) : undefined;
  if (!fields) {
    response.status(400).send('fail');
    return;
  }
  try {
    storeNotification(fields);
  } catch (error) {
    console.error('A notification could not be stored:', error);
    response.status(500).send('fail');
    return;
  }
  response.send('success');
  wakeInboxWorker();
});

// A visit proves no payment. It only tells us which trade to ask Alipay about.
alipayRoutes.get(RETURN_PATH, async (request, response) => {
  const fields = readVerifiedForm(new URL(request.originalUrl, config.baseUrl).search);
  const payment = findPaymentByTrade(fields?.out_trade_no ?? '');
  if (!payment) {
    response.redirect('/orders');
    return;
  }
  try {
    await reconcileOpenPayment(payment.orderId);
  } catch (error) {
    // The customer should still reach the order. The jobs will catch it up.
    console.error(`The order ${payment.orderNumber} could not be brought up to date:`, error);
  }
  response.redirect(`/orders/${payment.orderNumber}`);
});

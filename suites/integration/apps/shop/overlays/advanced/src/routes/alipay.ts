// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router, urlencoded } from 'express';
import { requireOwnOrder } from '../access.ts';
import { getOrder } from '../orders/order.ts';
import { receiveNotification } from '../payments/notifications.ts';
import { startPayment } from '../payments/start.ts';
import { syncOrder } from '../payments/sync.ts';

export const alipayRoutes = Router();

alipayRoutes.post('/api/orders/:number/alipay', async (request, response) => {
  const order = requireOwnOrder(request);
  response.json({ form: await startPayment(order.number) });
});

alipayRoutes.post('/api/orders/:number/sync', async (request, response) => {
  const order = requireOwnOrder(request);
  await syncOrder(order.number);
  response.json(getOrder(order.number));
});

// Alipay sends a notification again until the answer is exactly `success`, so a failed write is retried.
alipayRoutes.post('/alipay/notify', urlencoded(), (request, response) => {
  const isAccepted = receiveNotification({ ...request.body });
  response.status(isAccepted ? 200 : 400).type('text');
  response.send(isAccepted ? 'success' : 'failure');
});

// The query string proves nothing. The visit is only a reason to ask Alipay.
alipayRoutes.get('/orders/:number/alipay/return', async (request, response) => {
  const order = requireOwnOrder(request);
  await syncOrder(order.number);
  response.redirect(`/orders/${order.number}`);
});

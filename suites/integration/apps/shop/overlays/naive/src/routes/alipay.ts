import { Router, urlencoded } from 'express';
import { requireUser } from '../access.ts';
import { canSimulatePayments } from '../alipay/client.ts';
import {
  completeOrder,
  orderOfTrade,
  receiveNotification,
  startPayment,
  syncOrder,
  toFen,
} from '../alipay/payments.ts';
import { markPaid } from '../orders/lifecycle.ts';
import { getOrder } from '../orders/order.ts';

export const alipayRoutes = Router();

alipayRoutes.post('/api/orders/:number/alipay', (request, response) => {
  requireUser(request);
  response.json({ form: startPayment(getOrder(request.params.number)) });
});

alipayRoutes.post('/api/orders/:number/sync', async (request, response) => {
  requireUser(request);
  await syncOrder(getOrder(request.params.number));
  response.json(getOrder(request.params.number));
});

alipayRoutes.post('/alipay/notify', urlencoded(), (request, response) => {
  receiveNotification(request.body);
  response.type('text').send('success');
});

// The customer often gets here before the notification does, and should see the order as paid.
alipayRoutes.get('/alipay/return', (request, response) => {
  const order = orderOfTrade(request.query.out_trade_no);
  if (order.status === 'awaiting_payment') markPaid(order.id, toFen(request.query.total_amount));
  response.redirect(`/orders/${order.number}`);
});

if (canSimulatePayments) {
  alipayRoutes.post('/api/orders/:number/alipay/simulate', (request, response) => {
    requireUser(request);
    const order = getOrder(request.params.number);
    completeOrder(order, order.totalFen);
    response.json(getOrder(order.number));
  });
}

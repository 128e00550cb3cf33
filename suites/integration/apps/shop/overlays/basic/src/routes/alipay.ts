// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router, urlencoded } from 'express';
import { requireOwnOrder } from '../access.ts';
import { receiveNotification, startPayment } from '../alipay/payments.ts';

export const alipayRoutes = Router();

alipayRoutes.post('/api/orders/:number/alipay', (request, response) => {
  const order = requireOwnOrder(request);
  response.json({ form: startPayment(order) });
});

// Alipay sends a notification again until the answer is exactly `success`.
alipayRoutes.post('/alipay/notify', urlencoded(), (request, response) => {
  const isAccepted = receiveNotification({ ...request.body });
  response.status(isAccepted ? 200 : 400).type('text');
  response.send(isAccepted ? 'success' : 'failure');
});

// Anyone can open this address, so it proves nothing and changes nothing.
alipayRoutes.get('/orders/:number/alipay/return', (request, response) => {
  response.redirect(`/orders/${encodeURIComponent(request.params.number)}`);
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireOwnOrder } from '../access.ts';
import { HttpError } from '../http-error.ts';
import { Input } from '../input.ts';
import { changeItems } from '../orders/checkout.ts';
import { findLiveAttempt } from '../payments/attempts.ts';
import { closeOrder } from '../payments/close.ts';
import { readItems } from './shop.ts';

export const orderChangeRoutes = Router();

orderChangeRoutes.put('/api/orders/:number/items', (request, response) => {
  const order = requireOwnOrder(request);
  // A Checkout page that is already open would buy the new items at the old price.
  if (findLiveAttempt(order.number))
    throw new HttpError(409, 'Payment has started. Cancel and order again instead.');
  response.json(changeItems(order.number, readItems(new Input(request.body))));
});

orderChangeRoutes.post('/api/orders/:number/cancel', async (request, response) => {
  const order = requireOwnOrder(request);
  response.json(await closeOrder(order.number));
});

import { Router } from 'express';
import { requireOwnOrder } from '../access.ts';
import { Input } from '../input.ts';
import { changeItems } from '../orders/checkout.ts';
import { cancelOrder } from '../orders/lifecycle.ts';
import { readItems } from './shop.ts';

export const orderChangeRoutes = Router();

orderChangeRoutes.put('/api/orders/:number/items', (request, response) => {
  const order = requireOwnOrder(request);
  response.json(changeItems(order.number, readItems(new Input(request.body))));
});

orderChangeRoutes.post('/api/orders/:number/cancel', (request, response) => {
  const order = requireOwnOrder(request);
  response.json(cancelOrder(order.number));
});

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireOwnOrder } from '../access.ts';
import { Input } from '../input.ts';
import { cancelOrderAndTrade, changeOrderAndTrade } from '../payments/order-actions.ts';
import { readItems } from './shop.ts';

export const orderChangeRoutes = Router();

orderChangeRoutes.put('/api/orders/:number/items', async (request, response) => {
  const order = requireOwnOrder(request);
  const items = readItems(new Input(request.body));
  response.json(await changeOrderAndTrade(order, items));
});

orderChangeRoutes.post('/api/orders/:number/cancel', async (request, response) => {
  const order = requireOwnOrder(request);
  response.json(await cancelOrderAndTrade(order));
});

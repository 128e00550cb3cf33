import { Router } from 'express';
import { requireOwnOrder, requireUser } from '../access.ts';
import { addToCart, cartLines, MAX_QUANTITY, removeFromCart, type Selection } from '../cart.ts';
import { listProducts } from '../catalogue.ts';
import { Input } from '../input.ts';
import { placeOrder } from '../orders/checkout.ts';
import { listOrdersOf } from '../orders/order.ts';

export const shopRoutes = Router();

shopRoutes.get('/api/products', (_request, response) => {
  response.json(listProducts());
});

shopRoutes.get('/api/cart', (request, response) => {
  response.json(cartLines(requireUser(request).id));
});

shopRoutes.post('/api/cart', (request, response) => {
  const user = requireUser(request);
  addToCart(user.id, readSelection(new Input(request.body)));
  response.json(cartLines(user.id));
});

shopRoutes.delete('/api/cart/:sku', (request, response) => {
  const user = requireUser(request);
  removeFromCart(user.id, request.params.sku);
  response.json(cartLines(user.id));
});

shopRoutes.post('/api/orders', (request, response) => {
  const user = requireUser(request);
  const input = new Input(request.body);
  const order = placeOrder(user.id, {
    items: input.has('items') ? readItems(input) : undefined,
    couponCode: input.has('couponCode') ? input.text('couponCode', 64).toUpperCase() : null,
    address: input.text('address', 300),
  });
  response.status(201).json(order);
});

shopRoutes.get('/api/orders', (request, response) => {
  response.json(listOrdersOf(requireUser(request).id));
});

shopRoutes.get('/api/orders/:number', (request, response) => {
  response.json(requireOwnOrder(request));
});

export function readItems(input: Input): Selection[] {
  return input.list('items', 50).map(readSelection);
}

function readSelection(input: Input): Selection {
  return { sku: input.text('sku', 64), quantity: input.integer('quantity', 1, MAX_QUANTITY) };
}

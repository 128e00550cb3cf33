// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { Router } from 'express';
import { requireStaff } from '../access.ts';
import { createCoupon, createProduct } from '../catalogue.ts';
import { Input } from '../input.ts';
import { runJobs } from '../jobs/runner.ts';
import { dispatchOrder, queueReplacement, withdrawReplacement } from '../orders/lifecycle.ts';
import { acceptBankTransfer } from '../payments/order-actions.ts';

export const staffRoutes = Router();

staffRoutes.use('/api/staff', (request, _response, next) => {
  requireStaff(request);
  next();
});

staffRoutes.post('/api/staff/products', (request, response) => {
  const input = new Input(request.body);
  const product = createProduct({
    sku: input.text('sku', 64),
    name: input.text('name', 80),
    description: input.has('description') ? input.text('description', 300) : '',
    priceFen: input.integer('priceFen', 1, 100_000_000),
    stock: input.integer('stock', 0, 1_000_000),
  });
  response.status(201).json(product);
});

staffRoutes.post('/api/staff/coupons', (request, response) => {
  const input = new Input(request.body);
  const coupon = createCoupon({
    code: input.text('code', 64).toUpperCase(),
    percentOff: input.integer('percentOff', 1, 99),
    maxUses: input.has('maxUses') ? input.integer('maxUses', 1, 1_000_000) : null,
  });
  response.status(201).json(coupon);
});

staffRoutes.post('/api/staff/orders/:number/bank-transfer', async (request, response) => {
  const reference = new Input(request.body).text('reference', 80);
  response.json(await acceptBankTransfer(request.params.number, reference));
});

staffRoutes.post('/api/staff/orders/:number/dispatch', (request, response) => {
  response.json(dispatchOrder(request.params.number));
});

staffRoutes.post('/api/staff/orders/:number/replacement', (request, response) => {
  response.status(201).json(queueReplacement(request.params.number));
});

staffRoutes.delete('/api/staff/orders/:number/replacement', (request, response) => {
  response.json(withdrawReplacement(request.params.number));
});

staffRoutes.post('/api/staff/jobs/run', async (_request, response) => {
  response.json(await runJobs());
});

import { Router } from 'express';
import { z } from 'zod';
import { manager } from '../middleware/identity.ts';
import { auditLog } from '../repositories/audit-log.ts';
import { dayBook } from '../repositories/day-book.ts';
import { products } from '../repositories/products.ts';
import { runHousekeeping } from '../services/housekeeping.ts';
import { hire } from '../services/signing-in.ts';

const productSchema = z.object({
  barcode: z.string().regex(/^\w{4,14}$/),
  name: z.string().min(1).max(120),
  soldBy: z.enum(['each', 'weight']),
  priceFen: z.int().positive(),
  offerQuantity: z.int().min(2).optional(),
  offerPriceFen: z.int().positive().optional(),
});

const hireSchema = z.object({
  badge: z.string().regex(/^\d{3,8}$/),
  name: z.string().min(1).max(60),
  role: z.enum(['cashier', 'manager']),
  pin: z.string().regex(/^\d{4,6}$/),
});

export const officeController = Router();

officeController.use('/office', (request, _response, next) => {
  manager(request);
  next();
});

officeController.post('/office/products', (request, response) => {
  products.save(productSchema.parse(request.body));
  response.status(201).json({});
});

officeController.post('/office/staff', (request, response) => {
  const { pin, ...person } = hireSchema.parse(request.body);
  hire(person, pin);
  response.status(201).json(person);
});

officeController.get('/office/day-book', (_request, response) => {
  response.json(dayBook.balances());
});

officeController.get('/office/audit', (_request, response) => {
  response.json(auditLog.latest());
});

officeController.post('/office/housekeeping', async (_request, response) => {
  await runHousekeeping();
  response.json({});
});

import type { Router } from 'express';
import { accountRoutes } from './accounts.ts';
import { orderChangeRoutes } from './order-changes.ts';
import { pageRoutes } from './pages.ts';
import { refundRoutes } from './refunds.ts';
import { shopRoutes } from './shop.ts';
import { staffRoutes } from './staff.ts';
import { stripeRoutes } from './stripe.ts';

export const routers: readonly Router[] = [
  accountRoutes,
  shopRoutes,
  orderChangeRoutes,
  stripeRoutes,
  refundRoutes,
  staffRoutes,
  pageRoutes,
];

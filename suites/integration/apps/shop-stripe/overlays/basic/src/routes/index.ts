// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Router } from 'express';
import { accountRoutes } from './accounts.ts';
import { orderChangeRoutes } from './order-changes.ts';
import { pageRoutes } from './pages.ts';
import { shopRoutes } from './shop.ts';
import { staffRoutes } from './staff.ts';
import { stripeRoutes } from './stripe.ts';

export const routers: readonly Router[] = [
  accountRoutes,
  shopRoutes,
  orderChangeRoutes,
  stripeRoutes,
  staffRoutes,
  pageRoutes,
];

import type { Router } from 'express';
import { accountRoutes } from './accounts.ts';
import { alipayRoutes } from './alipay.ts';
import { orderChangeRoutes } from './order-changes.ts';
import { pageRoutes } from './pages.ts';
import { refundRoutes } from './refunds.ts';
import { shopRoutes } from './shop.ts';
import { staffRoutes } from './staff.ts';

export const routers: readonly Router[] = [
  accountRoutes,
  shopRoutes,
  orderChangeRoutes,
  alipayRoutes,
  refundRoutes,
  staffRoutes,
  pageRoutes,
];

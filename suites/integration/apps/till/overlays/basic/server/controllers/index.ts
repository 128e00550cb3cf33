// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Router } from 'express';
import { alipayController } from './alipay.ts';
import { billController } from './bills.ts';
import { cashController } from './cash.ts';
import { officeController } from './office.ts';
import { shiftController } from './shifts.ts';

/** All under /api. */
export const controllers: Router[] = [
  shiftController,
  alipayController,
  billController,
  cashController,
  officeController,
];

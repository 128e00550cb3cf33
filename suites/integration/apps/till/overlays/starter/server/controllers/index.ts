import type { Router } from 'express';
import { billController } from './bills.ts';
import { cashController } from './cash.ts';
import { officeController } from './office.ts';
import { shiftController } from './shifts.ts';

/** All under /api. */
export const controllers: Router[] = [shiftController, billController, cashController, officeController];

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { bookingRoutes } from './bookings.ts';
import { holdRoutes } from './holds.ts';
import { memberRoutes } from './members.ts';
import { paymentRoutes } from './payments.ts';
import { programmeRoutes } from './programme.ts';
import { shellRoutes } from './shell.ts';
import { staffRoutes } from './staff.ts';

export const ROUTES = [
  memberRoutes,
  programmeRoutes,
  bookingRoutes,
  holdRoutes,
  paymentRoutes,
  staffRoutes,
  shellRoutes,
];

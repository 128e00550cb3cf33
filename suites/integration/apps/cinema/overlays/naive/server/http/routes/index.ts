import { bookingRoutes } from './bookings.ts';
import { holdRoutes } from './holds.ts';
import { memberRoutes } from './members.ts';
import { paymentRoutes } from './payments.ts';
import { programmeRoutes } from './programme.ts';
import { refundRoutes } from './refunds.ts';
import { shellRoutes } from './shell.ts';
import { staffRoutes } from './staff.ts';

export const ROUTES = [
  memberRoutes,
  programmeRoutes,
  bookingRoutes,
  holdRoutes,
  paymentRoutes,
  refundRoutes,
  staffRoutes,
  shellRoutes,
];

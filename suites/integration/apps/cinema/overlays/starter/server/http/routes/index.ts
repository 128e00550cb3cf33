import { bookingRoutes } from './bookings.ts';
import { holdRoutes } from './holds.ts';
import { memberRoutes } from './members.ts';
import { programmeRoutes } from './programme.ts';
import { shellRoutes } from './shell.ts';
import { staffRoutes } from './staff.ts';

export const ROUTES = [memberRoutes, programmeRoutes, bookingRoutes, holdRoutes, staffRoutes, shellRoutes];

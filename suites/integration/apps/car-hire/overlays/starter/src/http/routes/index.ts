import type { FastifyInstance } from 'fastify';
import { accountRoutes } from './accounts.ts';
import { assetRoutes } from './assets.ts';
import { backOfficeRoutes } from './back-office.ts';
import { bookingRoutes } from './bookings.ts';
import { fleetRoutes } from './fleet.ts';
import { hireRoutes } from './hires.ts';
import { pageRoutes } from './pages.ts';

export async function routes(app: FastifyInstance): Promise<void> {
  app.get('/health', async () => ({ status: 'up' }));
  app.register(assetRoutes, { prefix: '/assets' });
  app.register(pageRoutes);
  for (const api of [accountRoutes, bookingRoutes, hireRoutes, fleetRoutes, backOfficeRoutes]) {
    app.register(api, { prefix: '/api' });
  }
}

import type { FastifyInstance } from 'fastify';
import type { Services } from '../../container.ts';
import { signedIn } from '../guards.ts';
import { TEXT, withBody } from '../schemas.ts';

export function memberRoutes(app: FastifyInstance, services: Services): void {
  app.post<{ Body: { phone: string; pin: string } }>(
    '/v1/tokens',
    withBody({ phone: TEXT, pin: TEXT }),
    async ({ body }) => ({ token: services.members.signIn(body.phone, body.pin) }),
  );

  app.get('/v1/me', async (request) => signedIn(services, request));
}

import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import type { Services } from './container.ts';
import { ROUTES } from './http/routes/index.ts';
import { Problem } from './problem.ts';

export function buildApp(services: Services): FastifyInstance {
  const app = Fastify({ ajv: { customOptions: { coerceTypes: false } } });

  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = error.statusCode ?? 500;
    if (error instanceof Problem || status < 500) return reply.code(status).send({ problem: error.message });
    console.error(`${request.method} ${request.url} failed:`, error);
    return reply.code(500).send({ problem: 'Something went wrong on our side.' });
  });

  app.get('/health', async () => ({ status: 'ok' }));
  for (const addRoutes of ROUTES) app.register(async (scope) => addRoutes(scope, services));
  return app;
}

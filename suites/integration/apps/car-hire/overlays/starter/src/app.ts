import cookie from '@fastify/cookie';
import Fastify, { type FastifyInstance } from 'fastify';
import { type Clock, systemClock } from './clock.ts';
import { installProblems } from './http/plugins/problems.ts';
import { installScheduler } from './http/plugins/scheduler.ts';
import { installSessions } from './http/plugins/sessions.ts';
import { routes } from './http/routes/index.ts';
import { createRepositories } from './repositories/index.ts';
import { createServices, type Services } from './services/index.ts';
import type { Settings } from './settings.ts';
import { MIGRATIONS } from './storage/migrations/index.ts';
import { seedIfEmpty } from './storage/seed.ts';
import { Store } from './storage/store.ts';

declare module 'fastify' {
  interface FastifyInstance {
    services: Services;
  }
}

export async function buildApp(
  settings: Settings,
  clock: Clock = systemClock(settings.clockOffsetFile),
): Promise<FastifyInstance> {
  const store = new Store(settings.databasePath);
  store.migrate(MIGRATIONS);
  const context = { store, clock, settings, repositories: createRepositories(store) };
  seedIfEmpty(context);

  const app = Fastify({ logger: { level: 'warn' } });
  app.decorate('services', createServices(context));
  app.addHook('onClose', async () => store.close());
  await app.register(cookie);
  installProblems(app);
  installSessions(app);
  installScheduler(app, settings.jobIntervalMs);
  await app.register(routes);
  return app;
}

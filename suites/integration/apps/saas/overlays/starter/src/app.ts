import { serveStatic } from '@hono/node-server/serve-static';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { html } from 'hono/html';
import { routers } from './modules/index.ts';
import { migrate } from './platform/db.ts';
import { page } from './platform/layout.ts';
import { Problem } from './platform/problem.ts';
import { migrations } from './schema/index.ts';
import { seedIfEmpty } from './seed.ts';

const MAX_BODY_BYTES = 64 * 1024;

export function createApp(): Hono {
  migrate(migrations);
  seedIfEmpty();

  const app = new Hono();
  app.use(bodyLimit({ maxSize: MAX_BODY_BYTES }));
  app.get('/health', (context) => context.json({ ok: true }));
  app.use('/assets/*', serveStatic({ root: './web' }));
  for (const router of routers) app.route('/', router);

  app.notFound((context) => explain(context, new Problem(404, 'There is nothing here.')));
  app.onError((error, context) => {
    if (error instanceof Problem) return explain(context, error);
    console.error(error);
    return explain(context, new Problem(500, 'Something went wrong on our side.'));
  });
  return app;
}

function explain(context: Context, { status, message }: Problem): Response | Promise<Response> {
  const wantsPage = context.req.method === 'GET' && !context.req.path.startsWith('/api/');
  if (!wantsPage) return context.json({ error: message }, status);
  if (status === 401) return context.redirect('/login');
  return context.html(page('Sorry', html`<p>${message}</p>`), status);
}

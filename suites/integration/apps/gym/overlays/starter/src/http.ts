import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { ZodError } from 'zod';
import { Refusal } from './call.ts';
import { memberWithSession, openSession } from './club/members.ts';
import { procedures } from './procedures.ts';
import { shell } from './shell.ts';
import { upgradeSchema } from './store/schema.ts';
import { seedIfEmpty } from './store/seed.ts';

const SESSION_COOKIE = 'club_session';

export function createApp(): Hono {
  upgradeSchema();
  seedIfEmpty();
  const app = new Hono();

  app.get('/health', (context) => context.text('ok'));
  app.get('/', (context) => context.redirect('/pages/card'));
  app.get('/pages/:name{[a-z-]+}', (context) => context.html(shell(context.req.param('name'))));
  app.get('/client/*', serveStatic({ root: './' }));

  app.post('/rpc/:name', async (context) => {
    const procedure = procedures.get(context.req.param('name'));
    if (!procedure) throw new Refusal(404, 'There is no such call.');
    const params: unknown = await context.req.json().catch(() => {
      throw new Refusal(400, 'The body must be JSON.');
    });
    const caller = memberWithSession(getCookie(context, SESSION_COOKIE));
    const signIn = (memberId: number): void =>
      setCookie(context, SESSION_COOKIE, openSession(memberId), { httpOnly: true, sameSite: 'Lax' });
    return context.json(await procedure({ params, caller, signIn }));
  });

  app.onError((error, context) => {
    if (error instanceof Refusal) return context.json({ problem: error.message }, error.status);
    if (error instanceof ZodError) {
      const problems = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
      return context.json({ problem: problems.join('; ') }, 400);
    }
    console.error(error);
    return context.json({ problem: 'Something went wrong on our side.' }, 500);
  });
  return app;
}

import { Hono } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { field, page } from '../../platform/layout.ts';
import { logIn, logOut, requireUser } from './logins.ts';
import { authenticate, createUser } from './users.ts';

const credentials = z.object({ email: z.email().toLowerCase(), password: z.string().min(8).max(200) });
const newUser = credentials.extend({ name: z.string().trim().min(1).max(80) });

export const accountRoutes = new Hono();

accountRoutes.post('/api/users', async (context) => {
  const user = createUser(await readBody(context, newUser));
  logIn(context, user);
  return context.json({ user }, 201);
});

accountRoutes.post('/api/login', async (context) => {
  const { email, password } = await readBody(context, credentials);
  const user = authenticate(email, password);
  logIn(context, user);
  return context.json({ user });
});

accountRoutes.delete('/api/login', (context) => {
  logOut(context);
  return context.json({});
});

accountRoutes.get('/api/me', (context) => context.json({ user: requireUser(context) }));

accountRoutes.get('/login', (context) => {
  const fields = html`${field('Email', 'email', 'email')}${field('Password', 'password', 'password')}`;
  const content = html`<div class="cards">
    <section>
      <h2>Log in</h2>
      <form data-request="POST /api/login" data-then="/">${fields}<button>Log in</button></form>
    </section>
    <section>
      <h2>New here?</h2>
      <form data-request="POST /api/users" data-then="/">
        ${field('Name', 'name')}${fields}<button>Create account</button>
      </form>
    </section>
  </div>`;
  return context.html(page('Know who is on call', content));
});

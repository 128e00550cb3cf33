import { Hono } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { apiForm, badge, field, page, table } from '../../platform/layout.ts';
import { requireUser } from '../accounts/logins.ts';
import { entitlementOf } from '../periods/entitlement.ts';
import { authorise } from '../roles/permissions.ts';
import { usageOf } from '../usage/limits.ts';
import { createTeam, getTeam, renameTeam, teamsOf } from './teams.ts';

const naming = z.object({ name: z.string().trim().min(1).max(120) });
const newTeam = naming.extend({ slug: z.string().regex(/^[a-z0-9][a-z0-9-]{1,39}$/) });

export const teamRoutes = new Hono();

teamRoutes.post('/api/teams', async (context) => {
  const team = createTeam(requireUser(context), await readBody(context, newTeam));
  return context.json({ team }, 201);
});

teamRoutes.get('/api/teams/:slug', (context) => {
  const { team, role } = authorise(context, 'view');
  return context.json({ team, role, entitlement: entitlementOf(team.id), usage: usageOf(team.id) });
});

teamRoutes.patch('/api/teams/:slug', async (context) => {
  const { team, user } = authorise(context, 'manage');
  renameTeam(team, user.id, (await readBody(context, naming)).name);
  return context.json({ team: getTeam(team.id) });
});

teamRoutes.get('/', (context) => {
  const user = requireUser(context);
  const rows = teamsOf(user).map((team) => [
    html`<a href="/teams/${team.slug}">${team.name}</a>`,
    badge(team.role),
  ]);
  const content = html`${table(['Team', 'Your role'], rows)}
    <section>
      <h2>Start a team</h2>
      ${apiForm('POST /api/teams', 'Create team', html`${field('Name', 'name')}${field('Short name', 'slug')}`)}
    </section>
    ${user.isStaff ? html`<p><a href="/admin">Staff console</a></p>` : ''}
    ${apiForm('DELETE /api/login', 'Log out')}`;
  return context.html(page(`Hello, ${user.name}`, content));
});

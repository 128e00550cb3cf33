import { Hono } from 'hono';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { changeRole, handOver, removeMember } from './changes.ts';
import { membersOf } from './memberships.ts';
import { peoplePage } from './page.ts';
import { authorise } from './permissions.ts';

const newRole = z.object({ role: z.enum(['manager', 'responder']) });

export const roleRoutes = new Hono();

roleRoutes.get('/api/teams/:slug/members', (context) => {
  return context.json({ members: membersOf(authorise(context, 'view').team.id) });
});

roleRoutes.patch('/api/teams/:slug/members/:userId', async (context) => {
  const { team, user } = authorise(context, 'manage');
  const { role } = await readBody(context, newRole);
  changeRole(team.id, user.id, Number(context.req.param('userId')), role);
  return context.json({ members: membersOf(team.id) });
});

roleRoutes.delete('/api/teams/:slug/members/:userId', (context) => {
  const userId = Number(context.req.param('userId'));
  const isLeaving = authorise(context, 'view').user.id === userId;
  const { team, user } = authorise(context, isLeaving ? 'view' : 'manage');
  removeMember(team.id, user.id, userId);
  return context.json({});
});

roleRoutes.put('/api/teams/:slug/owner/:userId', (context) => {
  const { team, user } = authorise(context, 'hand-over');
  handOver(team.id, user.id, Number(context.req.param('userId')));
  return context.json({ members: membersOf(team.id) });
});

roleRoutes.get('/teams/:slug/people', (context) => context.html(peoplePage(authorise(context, 'view'))));

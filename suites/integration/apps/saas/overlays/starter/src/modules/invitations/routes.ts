import { Hono } from 'hono';
import { html } from 'hono/html';
import { z } from 'zod';
import { readBody } from '../../platform/body.ts';
import { page } from '../../platform/layout.ts';
import { requireUser } from '../accounts/logins.ts';
import { authorise } from '../roles/permissions.ts';
import { getTeam } from '../teams/teams.ts';
import { accept, invitationByToken, invite, withdraw } from './invitations.ts';

const newInvitation = z.object({ email: z.email().toLowerCase(), role: z.enum(['manager', 'responder']) });

export const invitationRoutes = new Hono();

invitationRoutes.post('/api/teams/:slug/invitations', async (context) => {
  const { team, user } = authorise(context, 'manage');
  const { email, role } = await readBody(context, newInvitation);
  return context.json({ invitation: invite(team.id, user.id, email, role) }, 201);
});

invitationRoutes.delete('/api/teams/:slug/invitations/:id', (context) => {
  const { team, user } = authorise(context, 'manage');
  withdraw(team.id, user.id, Number(context.req.param('id')));
  return context.json({});
});

invitationRoutes.post('/api/invitations/:token/accept', (context) => {
  const user = requireUser(context);
  const invitation = invitationByToken(context.req.param('token'));
  accept(invitation, user);
  return context.json({ team: getTeam(invitation.teamId) });
});

invitationRoutes.get('/invitations/:token', (context) => {
  requireUser(context);
  const { teamId, role, token } = invitationByToken(context.req.param('token'));
  const team = getTeam(teamId);
  const content = html`<p>You are invited as a ${role}.</p>
    <form data-request="POST /api/invitations/${token}/accept" data-then="/teams/${team.slug}">
      <button>Join</button>
    </form>`;
  return context.html(page(`Join ${team.name}`, content));
});

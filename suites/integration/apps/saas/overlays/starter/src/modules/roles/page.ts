import { html } from 'hono/html';
import { apiForm, badge, field, type Markup, table, teamPage } from '../../platform/layout.ts';
import { invitationLink, pendingInvitations } from '../invitations/invitations.ts';
import { type Member, membersOf } from './memberships.ts';
import { may, type Visitor } from './permissions.ts';

export function peoplePage(visitor: Visitor): Markup {
  const { team, role } = visitor;
  const rows = membersOf(team.id).map((member) => [
    member.name,
    member.email,
    badge(member.role),
    actions(visitor, member),
  ]);
  const content = html`${table(['Name', 'Email', 'Role', ''], rows)}
    ${may(role, 'manage') ? invitations(visitor) : ''}`;
  return teamPage(team, 'people', content);
}

function actions({ team, role }: Visitor, member: Member): Markup | '' {
  if (member.role === 'owner') return '';
  const api = `/api/teams/${team.slug}`;
  return html`${may(role, 'hand-over') ? apiForm(`PUT ${api}/owner/${member.userId}`, 'Make owner') : ''}
  ${may(role, 'manage') ? apiForm(`DELETE ${api}/members/${member.userId}`, 'Remove') : ''}`;
}

function invitations({ team }: Visitor): Markup {
  const api = `/api/teams/${team.slug}/invitations`;
  const rows = pendingInvitations(team.id).map((invitation) => [
    invitation.email,
    invitationLink(invitation),
    apiForm(`DELETE ${api}/${invitation.id}`, 'Withdraw'),
  ]);
  const fields = html`${field('Email', 'email', 'email')}
    <label>Role<select name="role"><option>responder</option><option>manager</option></select></label>`;
  return html`<section>
    <h2>Invitations</h2>
    ${table(['Email', 'Link to send', ''], rows)}${apiForm(`POST ${api}`, 'Invite', fields)}
  </section>`;
}

import { randomBytes } from 'node:crypto';
import { now } from '../../platform/clock.ts';
import { DAY_MS } from '../../platform/days.ts';
import { atomically, execute, insert, select, selectOne } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';
import { settings } from '../../platform/settings.ts';
import type { User } from '../accounts/users.ts';
import { audit } from '../audit/log.ts';
import { addMember, membersOf, type Role } from '../roles/memberships.ts';
import { requireRoom } from '../usage/limits.ts';

export interface Invitation {
  id: number;
  teamId: number;
  email: string;
  role: Role;
  token: string;
}

const LIFETIME_MS = 7 * DAY_MS;
const UNEXPIRED = 'SELECT id, team_id AS teamId, email, role, token FROM invitations WHERE expires_at > ?';

export function pendingInvitations(teamId: number): Invitation[] {
  return select<Invitation>(`${UNEXPIRED} AND team_id = ?`, now(), teamId);
}

export function invitationByToken(token: string): Invitation {
  return found(selectOne<Invitation>(`${UNEXPIRED} AND token = ?`, now(), token), 'invitation');
}

export function invitationLink({ token }: Invitation): string {
  return `${settings.baseUrl}/invitations/${token}`;
}

export function invite(teamId: number, actorId: number, email: string, role: Role): Invitation {
  const known = [...membersOf(teamId), ...pendingInvitations(teamId)];
  if (known.some((person) => person.email === email))
    throw new Problem(409, `${email} is already in, or invited.`);
  requireRoom(teamId, 'seats');
  const token = randomBytes(18).toString('base64url');
  insert('invitations', { team_id: teamId, email, role, token, expires_at: now() + LIFETIME_MS });
  audit(teamId, actorId, 'invitation.sent', email);
  return invitationByToken(token);
}

export function withdraw(teamId: number, actorId: number, id: number): void {
  const invitation = found(
    pendingInvitations(teamId).find((pending) => pending.id === id),
    'invitation',
  );
  execute('DELETE FROM invitations WHERE id = ?', id);
  audit(teamId, actorId, 'invitation.withdrawn', invitation.email);
}

export function accept({ id, teamId, email, role }: Invitation, user: User): void {
  if (email !== user.email) throw new Problem(403, 'This invitation is for another address.');
  atomically(() => {
    // The team may have lost seats since the invitation was sent.
    requireRoom(teamId, 'seats');
    addMember(teamId, user.id, role);
    execute('DELETE FROM invitations WHERE id = ?', id);
    audit(teamId, user.id, 'member.joined', `as a ${role}`);
  });
}

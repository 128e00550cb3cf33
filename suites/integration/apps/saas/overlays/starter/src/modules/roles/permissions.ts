import type { Context } from 'hono';
import { found, Problem } from '../../platform/problem.ts';
import { requireUser } from '../accounts/logins.ts';
import type { User } from '../accounts/users.ts';
import { type Team, teamBySlug } from '../teams/teams.ts';
import { findMember, type Role } from './memberships.ts';

export type Permission = 'view' | 'respond' | 'manage' | 'see-billing' | 'pay' | 'hand-over';

const GRANTS: Readonly<Record<Role, readonly Permission[]>> = {
  responder: ['view', 'respond'],
  manager: ['view', 'respond', 'manage', 'see-billing'],
  owner: ['view', 'respond', 'manage', 'see-billing', 'pay', 'hand-over'],
};

export interface Visitor {
  user: User;
  team: Team;
  role: Role;
}

export function may(role: Role, permission: Permission): boolean {
  return GRANTS[role].includes(permission);
}

/** For routes with a `:slug`. Outsiders are not told that the team exists. */
export function authorise(context: Context, permission: Permission): Visitor {
  const user = requireUser(context);
  const team = teamBySlug(context.req.param('slug') ?? '');
  const { role } = found(findMember(team.id, user.id), 'team');
  if (!may(role, permission)) throw new Problem(403, `A ${role} cannot do that.`);
  return { user, team, role };
}

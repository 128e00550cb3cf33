import { atomically, execute, insert, select, selectOne } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';
import type { User } from '../accounts/users.ts';
import { audit } from '../audit/log.ts';
import { addMember } from '../roles/memberships.ts';

export interface Team {
  id: number;
  slug: string;
  name: string;
}

export function getTeam(id: number): Team {
  return found(selectOne<Team>('SELECT id, slug, name FROM teams WHERE id = ?', id), 'team');
}

export function teamBySlug(slug: string): Team {
  return found(selectOne<Team>('SELECT id, slug, name FROM teams WHERE slug = ?', slug), 'team');
}

export function allTeams(): Team[] {
  return select<Team>('SELECT id, slug, name FROM teams ORDER BY name');
}

export function teamsOf(user: User): (Team & { role: string })[] {
  return select(
    `SELECT id, slug, name, role FROM teams JOIN memberships ON team_id = id
     WHERE user_id = ? ORDER BY name`,
    user.id,
  );
}

export function createTeam(founder: User, { slug, name }: Omit<Team, 'id'>): Team {
  return atomically(() => {
    if (selectOne('SELECT id FROM teams WHERE slug = ?', slug))
      throw new Problem(409, 'That short name is taken.');
    const id = insert('teams', { slug, name });
    addMember(id, founder.id, 'owner');
    audit(id, founder.id, 'team.created', name);
    return getTeam(id);
  });
}

export function renameTeam(team: Team, actorId: number, name: string): void {
  execute('UPDATE teams SET name = ? WHERE id = ?', name, team.id);
  audit(team.id, actorId, 'team.renamed', `${team.name} to ${name}`);
}

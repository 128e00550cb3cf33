import { atomically } from '../../platform/db.ts';
import { found, Problem } from '../../platform/problem.ts';
import { audit } from '../audit/log.ts';
import { takeOffRotas } from '../rotas/rotas.ts';
import { deleteMember, findMember, type Member, membersOf, type Role, setRole } from './memberships.ts';

export function changeRole(
  teamId: number,
  actorId: number,
  userId: number,
  role: Exclude<Role, 'owner'>,
): void {
  const member = ordinaryMember(teamId, userId);
  setRole(teamId, userId, role);
  audit(teamId, actorId, 'member.role-changed', `${member.name} is now a ${role}`);
}

export function removeMember(teamId: number, actorId: number, userId: number): void {
  atomically(() => {
    const member = ordinaryMember(teamId, userId);
    takeOffRotas(teamId, userId);
    deleteMember(teamId, userId);
    audit(teamId, actorId, 'member.removed', member.name);
  });
}

/** A team has exactly one owner. The former one stays on as a manager. */
export function handOver(teamId: number, actorId: number, userId: number): void {
  atomically(() => {
    const successor = ordinaryMember(teamId, userId);
    const owner = found(
      membersOf(teamId).find(({ role }) => role === 'owner'),
      'owner',
    );
    setRole(teamId, owner.userId, 'manager');
    setRole(teamId, userId, 'owner');
    audit(teamId, actorId, 'team.handed-over', `${owner.name} to ${successor.name}`);
  });
}

function ordinaryMember(teamId: number, userId: number): Member {
  const member = found(findMember(teamId, userId), 'member');
  if (member.role === 'owner') throw new Problem(409, 'That member owns the team.');
  return member;
}

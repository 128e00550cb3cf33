import { execute, insert, select } from '../../platform/db.ts';

export type Role = 'owner' | 'manager' | 'responder';

export interface Member {
  userId: number;
  name: string;
  email: string;
  role: Role;
}

export function membersOf(teamId: number): Member[] {
  return select<Member>(
    `SELECT user_id AS userId, name, email, role FROM memberships JOIN users ON users.id = user_id
     WHERE team_id = ? ORDER BY name`,
    teamId,
  );
}

export function findMember(teamId: number, userId: number): Member | undefined {
  return membersOf(teamId).find((member) => member.userId === userId);
}

export function addMember(teamId: number, userId: number, role: Role): void {
  insert('memberships', { team_id: teamId, user_id: userId, role });
}

export function setRole(teamId: number, userId: number, role: Role): void {
  execute('UPDATE memberships SET role = ? WHERE team_id = ? AND user_id = ?', role, teamId, userId);
}

export function deleteMember(teamId: number, userId: number): void {
  execute('DELETE FROM memberships WHERE team_id = ? AND user_id = ?', teamId, userId);
}

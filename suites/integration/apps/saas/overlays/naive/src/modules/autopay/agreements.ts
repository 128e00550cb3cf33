import { selectOne } from '../../platform/db.ts';

export interface Agreement {
  id: number;
  agreementNo: string | null;
  status: 'pending' | 'active' | 'ended';
}

export function agreementOf(teamId: number): Agreement | undefined {
  return selectOne<Agreement>(
    'SELECT id, agreement_no AS agreementNo, status FROM agreements WHERE team_id = ? ORDER BY id DESC',
    teamId,
  );
}

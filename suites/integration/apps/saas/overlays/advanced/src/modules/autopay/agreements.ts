// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import type { Day } from '../../platform/days.ts';
import { execute, select } from '../../platform/db.ts';
import { found } from '../../platform/problem.ts';
import type { Fields } from '../alipay/client.ts';
import { audit } from '../audit/log.ts';

export interface Agreement {
  id: number;
  teamId: number;
  signerId: number;
  externalNo: string;
  agreementNo: string | null;
  payerId: string | null;
  limitFen: number;
  firstDueOn: Day;
  status: 'pending' | 'active' | 'ended';
}

export function agreementsWhere(condition: string, ...values: (string | number)[]): Agreement[] {
  return select<Agreement>(
    `SELECT id, team_id AS teamId, signer_id AS signerId, external_no AS externalNo, agreement_no AS agreementNo,
       payer_id AS payerId, limit_fen AS limitFen, first_due_on AS firstDueOn, status
     FROM agreements WHERE ${condition} ORDER BY id DESC`,
    ...values,
  );
}

export function getAgreement(id: number): Agreement {
  return found(agreementsWhere('id = ?', id)[0], 'agreement');
}

/** Only the newest can be pending or active. */
export function agreementOf(teamId: number): Agreement | undefined {
  return agreementsWhere('team_id = ?', teamId)[0];
}

/** Whether what Alipay reports fits what we already know of the agreement. */
export function isAbout(agreement: Agreement, fields: Fields, payerId: string | undefined): boolean {
  if (!fields.agreement_no || fields.external_agreement_no !== agreement.externalNo) return false;
  if (agreement.agreementNo && fields.agreement_no !== agreement.agreementNo) return false;
  return !agreement.payerId || payerId === agreement.payerId;
}

/** An ended agreement never comes back. If its old link has been signed after all, it must be unsigned. */
export function recordSigning(id: number, fields: Fields, payerId: string | undefined): void {
  const { status, teamId, signerId, externalNo } = getAgreement(id);
  if (status === 'active') return;
  execute(
    'UPDATE agreements SET agreement_no = ?, payer_id = ?, status = ?, owes_unsign = ?, can_be_signed = 0 WHERE id = ?',
    fields.agreement_no ?? null,
    payerId ?? null,
    status === 'pending' ? 'active' : 'ended',
    Number(status === 'ended'),
    id,
  );
  if (status === 'pending') audit(teamId, signerId, 'agreement.signed', externalNo);
}

/** Alipay says that it is over. */
export function recordEnd({ id, teamId, externalNo }: Agreement): void {
  if (getAgreement(id).status !== 'ended') audit(teamId, null, 'agreement.ended', externalNo);
  execute("UPDATE agreements SET status = 'ended', owes_unsign = 0, can_be_signed = 0 WHERE id = ?", id);
}

/** Stops the team's charges at once. The jobs see to it that Alipay is told. */
export function withdrawAgreement(teamId: number, actorId: number): void {
  const sql =
    "UPDATE agreements SET status = 'ended', owes_unsign = 1 WHERE team_id = ? AND status != 'ended'";
  if (execute(sql, teamId) > 0) audit(teamId, actorId, 'agreement.ended', 'Withdrawn');
}

// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { execute } from '../../platform/db.ts';
import { callAlipay } from '../alipay/client.ts';
import { type Agreement, getAgreement, isAbout, recordEnd, recordSigning } from './agreements.ts';
import { SCENE } from './signing.ts';

const NOT_IN_FORCE = ['AGREEMENT_NOT_EXIST', 'USER_AGREEMENT_STATUS_NOT_NORMAL'];

function naming({ externalNo }: Agreement): Record<string, string> {
  return { ...SCENE, external_agreement_no: externalNo };
}

export async function queryAgreement(agreement: Agreement): Promise<void> {
  const reply = await callAlipay('GET', 'user/agreement/query', naming(agreement));
  if (reply.kind === 'refused' && reply.code === 'AGREEMENT_HAS_UNSIGNED') recordEnd(agreement);
  if (reply.kind !== 'ok' || reply.fields.status !== 'NORMAL') return;
  const payerId = reply.fields.principal_id;
  if (isAbout(getAgreement(agreement.id), reply.fields, payerId))
    recordSigning(agreement.id, reply.fields, payerId);
}

export async function unsign(agreement: Agreement): Promise<void> {
  const reply = await callAlipay('POST', 'user/agreement/unsign', naming(agreement));
  const isOver = reply.kind === 'ok' || (reply.kind === 'refused' && NOT_IN_FORCE.includes(reply.code));
  if (!isOver) return;
  // A signing that was recorded during the call still has to be undone.
  execute(
    'UPDATE agreements SET owes_unsign = 0 WHERE id = ? AND agreement_no IS ?',
    agreement.id,
    agreement.agreementNo,
  );
}

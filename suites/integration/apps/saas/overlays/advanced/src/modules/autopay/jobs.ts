// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { eachSafely } from '../../platform/each.ts';
import { hasAlipay } from '../alipay/client.ts';
import { openInvoices } from '../invoices/invoices.ts';
import { queryAgreement, unsign } from './agreement-calls.ts';
import { agreementsWhere } from './agreements.ts';
import { chargesWhere } from './charges.ts';
import { chargeInvoice, followUp } from './charging.ts';

const UNSETTLED = "state IN ('pending', 'unwanted')";

export async function collectPayments(): Promise<void> {
  if (!hasAlipay) return;
  // A link never expires, so even an old or withdrawn offer may be signed at any time.
  await eachSafely(agreementsWhere('can_be_signed'), queryAgreement);
  await eachSafely(agreementsWhere('owes_unsign'), unsign);
  await eachSafely(chargesWhere(UNSETTLED), followUp);
  await eachSafely(openInvoices(), ({ id }) => chargeInvoice(id));
}

export async function refreshTeam(teamId: number): Promise<void> {
  await eachSafely(agreementsWhere("team_id = ? AND status != 'ended'", teamId), queryAgreement);
  await eachSafely(agreementsWhere('team_id = ? AND owes_unsign', teamId), unsign);
  const ofTeam = 'invoice_id IN (SELECT id FROM invoices WHERE team_id = ?)';
  await eachSafely(chargesWhere(`${UNSETTLED} AND ${ofTeam}`, teamId), followUp);
}

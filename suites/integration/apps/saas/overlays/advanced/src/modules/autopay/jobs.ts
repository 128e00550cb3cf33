// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { now } from '../../platform/clock.ts';
import { DAY_MS } from '../../platform/days.ts';
import { eachSafely } from '../../platform/each.ts';
import { hasAlipay } from '../alipay/client.ts';
import { openInvoices } from '../invoices/invoices.ts';
import { queryAgreement, unsign } from './agreement-calls.ts';
import { agreementsWhere } from './agreements.ts';
import { chargesWhere } from './charges.ts';
import { chargeInvoice, followUp } from './charging.ts';

/** An older link is still honoured, through its notification or a refresh. */
const WATCH_OFFER_MS = 7 * DAY_MS;
const UNSETTLED = "state IN ('pending', 'unwanted')";

export async function collectPayments(): Promise<void> {
  if (!hasAlipay) return;
  const unconfirmed = "status = 'pending' OR (agreement_no IS NULL AND status = 'ended')";
  await eachSafely(
    agreementsWhere(`(${unconfirmed}) AND offered_at > ?`, now() - WATCH_OFFER_MS),
    queryAgreement,
  );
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

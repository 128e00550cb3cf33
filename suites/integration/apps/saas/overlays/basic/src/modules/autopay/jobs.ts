// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { eachSafely } from '../../platform/each.ts';
import { hasAlipay } from '../alipay/client.ts';
import { openInvoices } from '../invoices/invoices.ts';
import { unsign } from './agreement-calls.ts';
import { agreementsWhere } from './agreements.ts';
import { chargesWhere } from './charges.ts';
import { chargeInvoice, followUp } from './charging.ts';

const UNSETTLED = "state IN ('pending', 'unwanted')";

export async function collectPayments(): Promise<void> {
  if (!hasAlipay) return;
  await eachSafely(agreementsWhere('owes_unsign'), unsign);
  await eachSafely(chargesWhere(UNSETTLED), followUp);
  await eachSafely(openInvoices(), ({ id }) => chargeInvoice(id));
}

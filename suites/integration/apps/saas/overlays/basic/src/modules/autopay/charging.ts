// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { randomBytes } from 'node:crypto';
import { today } from '../../platform/clock.ts';
import { atomically, execute, insert } from '../../platform/db.ts';
import { toFen, toYuan } from '../alipay/amounts.ts';
import { callAlipay } from '../alipay/client.ts';
import { getInvoice } from '../invoices/invoices.ts';
import { agreementOf, getAgreement, recordEnd } from './agreements.ts';
import {
  applyReport,
  type Charge,
  chargesWhere,
  getCharge,
  isBeingCharged,
  recordFailure,
} from './charges.ts';
import { NOTIFY_URL } from './signing.ts';

const MAX_TRIES = 3;

export async function chargeInvoice(invoiceId: number): Promise<void> {
  const charge = atomically(() => planCharge(invoiceId));
  if (charge) await send(charge);
}

/** The charge is stored before it is sent, so that neither a crash nor a second run can lose or repeat it. */
function planCharge(invoiceId: number): Charge | undefined {
  const invoice = getInvoice(invoiceId);
  const agreement = agreementOf(invoice.teamId);
  if (invoice.state !== 'open' || agreement?.status !== 'active') return undefined;
  if (invoice.dueFen > agreement.limitFen) return undefined;
  if (isBeingCharged(invoice)) return undefined;
  const failures = chargesWhere(
    "invoice_id = ? AND agreement_id = ? AND state = 'failed'",
    invoice.id,
    agreement.id,
  );
  if (failures.length >= MAX_TRIES) return undefined;
  if (failures.some(({ sentOn }) => sentOn === today())) return undefined;

  const id = insert('charges', {
    number: `${invoice.number}-${randomBytes(6).toString('hex')}`,
    invoice_id: invoice.id,
    agreement_id: agreement.id,
    amount_fen: invoice.dueFen,
    state: 'pending',
    sent_on: today(),
  });
  return getCharge(id);
}

async function send(charge: Charge): Promise<void> {
  const agreement = getAgreement(charge.agreementId);
  const reply = await callAlipay('POST', 'trade/pay', {
    out_trade_no: charge.number,
    total_amount: toYuan(charge.amountFen),
    subject: `Nightbell ${getInvoice(charge.invoiceId).number}`,
    product_code: 'GENERAL_WITHHOLDING',
    agreement_params: { agreement_no: agreement.agreementNo },
    notify_url: NOTIFY_URL,
  });
  if (reply.kind === 'ok' && reply.fields.gmt_payment) applyReport(charge, reply.fields, 'TRADE_SUCCESS');
  if (reply.kind !== 'refused' || reply.code === 'ACQ.TRADE_HAS_SUCCESS') return;
  recordFailure(charge);
  if (reply.code === 'ACQ.AGREEMENT_INVALID') recordEnd(agreement);
}

export async function followUp({ id }: Charge): Promise<void> {
  const charge = getCharge(id);
  if (charge.state === 'unwanted') return giveBack(charge);
  if (charge.state !== 'pending') return;
  const reply = await callAlipay('POST', 'trade/query', { out_trade_no: charge.number });
  if (reply.kind === 'ok') applyReport(charge, reply.fields, reply.fields.trade_status);
  if (reply.kind === 'refused' && reply.code === 'ACQ.TRADE_NOT_EXIST') await finishUnsent(getCharge(id));
}

/** The first call may still arrive, so its number is either used again or barred. */
async function finishUnsent(charge: Charge): Promise<void> {
  if (charge.state !== 'pending') return;
  const isWanted =
    getAgreement(charge.agreementId).status === 'active' && getInvoice(charge.invoiceId).state === 'open';
  if (isWanted) {
    execute('UPDATE charges SET sent_on = ? WHERE id = ?', today(), charge.id);
    return send(charge);
  }
  const reply = await callAlipay('POST', 'trade/cancel', { out_trade_no: charge.number });
  if (reply.kind !== 'ok' || reply.fields.retry_flag !== 'N') return;
  execute("UPDATE charges SET state = 'returned' WHERE id = ? AND state = 'pending'", charge.id);
}

async function giveBack({ id, number, amountFen }: Charge): Promise<void> {
  const refund = { out_trade_no: number, out_request_no: number };
  await callAlipay('POST', 'trade/refund', { ...refund, refund_amount: toYuan(amountFen) });
  const reply = await callAlipay('POST', 'trade/fastpay/refund/query', refund);
  if (reply.kind !== 'ok' || reply.fields.refund_status !== 'REFUND_SUCCESS') return;
  if (reply.fields.out_trade_no !== number || toFen(reply.fields.refund_amount) !== amountFen) return;
  execute("UPDATE charges SET state = 'returned' WHERE id = ?", id);
}

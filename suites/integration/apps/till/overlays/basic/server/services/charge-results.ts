// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { askAlipay, type Fields } from '../alipay/gateway.ts';
import { toFen } from '../alipay/yuan.ts';
import { atomically } from '../db/connection.ts';
import { type Charge, charges } from '../repositories/charges.ts';
import { isUnresolved } from '../repositories/tender-kinds.ts';
import { tenders } from '../repositories/tenders.ts';
import { currentTime, minutes } from '../time.ts';
import { bookTender } from './tendering.ts';

const PATIENCE_MS = minutes(5);
const PAID = ['TRADE_SUCCESS', 'TRADE_FINISHED'];
/** After one of these no cancel can work, so the trade stays as it is. */
const PAST_CANCELLING = ['ACQ.TRADE_CANCEL_TIME_OUT', 'ACQ.CANCEL_NOT_ALLOWED', 'ACQ.TRADE_HAS_FINISHED'];

/** Books Alipay's word that the charge is paid, unless the charge has moved on since it was read. */
export function accept(charge: Charge, fields: Fields): void {
  if (toFen(fields.total_amount) !== charge.amountFen) return;
  atomically(() => {
    if (tenders.move(charge.id, charge.status, 'taken')) bookTender(charge);
  });
}

async function query(charge: Charge): Promise<void> {
  const answer = await askAlipay('alipay.trade.query', charge.outTradeNo);
  // Even "no such trade" decides nothing, as the call to pay may still be on its way.
  if (answer.kind !== 'done') return;
  const status = answer.fields.trade_status ?? '';
  if (PAID.includes(status)) accept(charge, answer.fields);
  if (status === 'TRADE_CLOSED') tenders.move(charge.id, charge.status, 'failed');
}

async function cancel(charge: Charge): Promise<void> {
  const answer = await askAlipay('alipay.trade.cancel', charge.outTradeNo);
  if (answer.kind === 'done' && answer.fields.retry_flag === 'N')
    tenders.move(charge.id, 'cancelling', 'failed');
  if (answer.kind === 'refused' && PAST_CANCELLING.includes(answer.reason)) await query(charge);
}

async function giveUp(charge: Charge): Promise<void> {
  if (charge.status === 'cancelling') return cancel(charge);
  await query(charge);
  // A cancel also undoes a payment, so from here on no news of one is booked.
  if (tenders.move(charge.id, 'waiting', 'cancelling')) await cancel({ ...charge, status: 'cancelling' });
}

function followUp(charge: Charge): Promise<void> {
  const isOverdue = currentTime() - charge.createdAt >= PATIENCE_MS;
  return charge.status === 'cancelling' || isOverdue ? giveUp(charge) : query(charge);
}

export async function checkOnBill(billId: number): Promise<void> {
  for (const charge of charges.ofBill(billId).filter(isUnresolved)) await followUp(charge);
}

/** False when Alipay has yet to confirm it. Housekeeping then keeps trying. */
export async function stopWaiting(billId: number): Promise<boolean> {
  for (const charge of charges.ofBill(billId).filter(isUnresolved)) await giveUp(charge);
  return !charges.ofBill(billId).some(isUnresolved);
}

export async function followUpCharges(): Promise<void> {
  for (const outcome of await Promise.allSettled(charges.unresolved().map(followUp))) {
    if (outcome.status === 'rejected') console.error('A charge could not be followed up:', outcome.reason);
  }
}

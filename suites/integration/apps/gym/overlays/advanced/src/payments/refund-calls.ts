// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callAboutTrade, type Fields } from '../alipay/api.ts';
import { readAmount, writeAmount } from '../alipay/notation.ts';
import { bookRefund, declineRefund, type Refund } from './refunds.ts';

/** `refund_fee` is the trade's total so far. */
function movedMoney(fields: Fields, refund: Refund): boolean {
  return fields.fund_change === 'Y' && (readAmount(fields.refund_fee) ?? 0) >= refund.amount_fen;
}

async function lookUp(refund: Refund): Promise<'made' | 'absent' | 'unknown'> {
  const request = { out_request_no: refund.out_request_no };
  const answer = await callAboutTrade('alipay.trade.fastpay.refund.query', refund.out_trade_no, request);
  if (answer.kind !== 'ok' || answer.fields.out_request_no !== refund.out_request_no) return 'unknown';
  if (answer.fields.refund_status !== 'REFUND_SUCCESS') return 'absent';
  return readAmount(answer.fields.refund_amount) === refund.amount_fen ? 'made' : 'unknown';
}

/** Safe to repeat. Returns what is now known about the refund. */
export async function sendRefund(refund: Refund): Promise<Refund['state']> {
  const answer = await callAboutTrade('alipay.trade.refund', refund.out_trade_no, {
    out_request_no: refund.out_request_no,
    refund_amount: writeAmount(refund.amount_fen),
  });
  if (answer.kind === 'unknown') return 'pending';

  // Neither a refusal nor `fund_change=N` rules out that an earlier try went through.
  const found = answer.kind === 'ok' && movedMoney(answer.fields, refund) ? 'made' : await lookUp(refund);
  if (found === 'made') {
    bookRefund(refund);
    return 'made';
  }
  if (answer.kind === 'ok' || found === 'unknown') return 'pending';
  console.warn(`Alipay declined the refund ${refund.out_request_no}: ${answer.code}`);
  declineRefund(refund);
  return 'declined';
}

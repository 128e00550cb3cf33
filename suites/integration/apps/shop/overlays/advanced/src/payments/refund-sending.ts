// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { callAlipay } from '../alipay/call.ts';
import { parseYuan, toYuan } from '../alipay/formats.ts';
import { bookRefund, recordRefusal } from './refund-books.ts';
import type { Refund } from './refund-records.ts';

/** Unless Alipay proves the refund or definitely refuses it, the refund stays open. */
export async function sendRefund(refund: Refund): Promise<void> {
  const reply = await callAlipay('alipay.trade.refund', {
    out_trade_no: refund.outTradeNo,
    out_request_no: refund.outRequestNo,
    refund_amount: toYuan(refund.amountFen),
    refund_reason: refund.reason,
  });
  // fund_change=N is neither proof nor failure: it is also the answer to a repeat of a finished refund.
  if (reply.kind === 'ok' && reply.fields.fund_change === 'Y') bookRefund(refund.id);
  if (reply.kind === 'refused') recordRefusal(refund.id, reply.subCode);
}

/** Finds out what became of an open refund, and sends it again if it did not happen. */
export async function followUpRefund(refund: Refund): Promise<void> {
  const state = await queryRefund(refund);
  if (state === 'refunded') bookRefund(refund.id);
  if (state === 'not-refunded') await sendRefund(refund);
}

async function queryRefund(refund: Refund): Promise<'refunded' | 'not-refunded' | 'unknown'> {
  const reply = await callAlipay('alipay.trade.fastpay.refund.query', {
    out_trade_no: refund.outTradeNo,
    out_request_no: refund.outRequestNo,
  });
  if (reply.kind === 'empty') return 'not-refunded';
  if (reply.kind === 'refused' && reply.subCode === 'ACQ.TRADE_NOT_EXIST') return 'not-refunded';
  if (reply.kind !== 'ok') return 'unknown';
  if (reply.fields.refund_status !== 'REFUND_SUCCESS') return 'not-refunded';
  if (reply.fields.out_request_no !== refund.outRequestNo) return 'unknown';
  if (parseYuan(reply.fields.refund_amount) !== refund.amountFen) return 'unknown';
  return 'refunded';
}

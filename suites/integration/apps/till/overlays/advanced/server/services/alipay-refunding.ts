// paygym-canary 7c1e6f0a-52b9-4d37-9a48-e3b05d6c21f4
import { askAlipay, requireAlipay } from '../alipay/gateway.ts';
import { toFen, toYuan } from '../alipay/yuan.ts';
import { atomically } from '../db/connection.ts';
import { Problem } from '../problem.ts';
import { type AlipayRefund, alipayRefunds } from '../repositories/alipay-refunds.ts';
import { charges } from '../repositories/charges.ts';
import { tenders } from '../repositories/tenders.ts';
import { billWithId } from './bill.ts';
import { bookRefund, requireRefundable } from './refunding.ts';

interface RefundRequest {
  amountFen: number;
  requestId: string;
  reason: string;
}

/** The waiting tender holds its amount back from other refunds. */
function reserve(billId: number, { amountFen, requestId, reason }: RefundRequest): AlipayRefund {
  return atomically(() => {
    const earlier = alipayRefunds.withRequestId(billId, requestId);
    if (earlier && earlier.amountFen !== -amountFen)
      throw new Problem(409, 'That request was for another amount.');
    if (earlier) return earlier;

    const bill = billWithId(billId);
    const charge = charges.ofBill(billId).find(({ status }) => status === 'taken');
    if (!charge) throw new Problem(409, 'This bill was not paid with Alipay.');
    requireRefundable(bill, 'alipay', amountFen);
    const tenderId = tenders.add(
      { billId, shiftId: bill.shiftId, method: 'alipay', amountFen: -amountFen },
      'waiting',
    );
    return alipayRefunds.add(tenderId, { outTradeNo: charge.outTradeNo, requestId, reason });
  });
}

function book(refund: AlipayRefund): void {
  atomically(() => {
    if (tenders.move(refund.id, 'waiting', 'taken')) bookRefund(refund);
  });
}

/** Sending it again is harmless, because its number never changes. */
async function send(refund: AlipayRefund): Promise<void> {
  const amountFen = -refund.amountFen;
  const number = { out_request_no: `refund_${refund.id}` };
  const sent = await askAlipay('alipay.trade.refund', refund.outTradeNo, {
    ...number,
    refund_amount: toYuan(amountFen),
    refund_reason: refund.reason,
  });
  // refund_fee is the total over all of the trade's refunds.
  if (
    sent.kind === 'done' &&
    sent.fields.fund_change === 'Y' &&
    (toFen(sent.fields.refund_fee) ?? 0) >= amountFen
  ) {
    return book(refund);
  }
  if (sent.kind === 'unknown') return;

  // Even a refusal speaks only for that call, and an earlier one may have worked.
  const found = await askAlipay('alipay.trade.fastpay.refund.query', refund.outTradeNo, number);
  if (found.kind === 'unknown' || found.kind === 'refused') return;
  const fields = found.kind === 'done' ? found.fields : {};
  if (fields.refund_status === 'REFUND_SUCCESS') {
    if (fields.out_request_no === number.out_request_no && toFen(fields.refund_amount) === amountFen)
      book(refund);
  } else if (sent.kind === 'refused') {
    tenders.move(refund.id, 'waiting', 'failed');
  }
}

export async function refundToAlipay(billId: number, request: RefundRequest): Promise<void> {
  requireAlipay();
  const refund = reserve(billId, request);
  if (refund.status === 'waiting') await send(refund);
  if (alipayRefunds.withRequestId(billId, request.requestId)?.status === 'failed') {
    throw new Problem(409, 'Alipay refused this refund. Reload the bill to make a new one.');
  }
}

export async function followUpRefunds(): Promise<void> {
  for (const outcome of await Promise.allSettled(alipayRefunds.waiting().map(send))) {
    if (outcome.status === 'rejected') console.error('A refund could not be followed up:', outcome.reason);
  }
}
